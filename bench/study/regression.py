"""Linear and logistic regression, with a ridge penalty since the features are nearly collinear."""
import math
from collections.abc import Sequence

RIDGE = 1.0  # for standardised features; it was not tuned
NEWTON_STEPS = 12

Vector = Sequence[float]


def dot(a: Vector, b: Vector) -> float:
    return sum(x * y for x, y in zip(a, b, strict=True))


def logistic(value: float) -> float:
    return (1 + math.tanh(value / 2)) / 2


def fit_linear(xs: Sequence[Vector], ys: Vector, weights: Vector | None = None) -> list[float]:
    """Solves the normal equations. The first feature is the constant 1, which is hardly penalised."""
    columns = list(zip(*xs))
    weighted = [[w * x for w, x in zip(weights or [1.0] * len(xs), column)] for column in columns]
    system = [[dot(row, other) for other in (*columns, ys)] for row in weighted]
    for i, row in enumerate(system):
        row[i] += RIDGE if i else RIDGE / 100
    for i in range(len(system)):  # Gauss-Jordan; the matrix is positive definite, so it needs no pivoting
        pivot = [value / system[i][i] for value in system[i]]
        system = [pivot if j == i else [a - row[i] * b for a, b in zip(row, pivot)] for j, row in enumerate(system)]
    return [row[-1] for row in system]


def fit_logistic(xs: Sequence[Vector], ys: Sequence[bool]) -> list[float]:
    """By iteratively reweighted least squares."""
    coefficients = [0.0] * len(xs[0])
    for _ in range(NEWTON_STEPS):
        scores = [dot(coefficients, x) for x in xs]
        chances = [logistic(score) for score in scores]
        weights = [max(p * (1 - p), 1e-6) for p in chances]
        coefficients = fit_linear(xs, [s + (y - p) / w for s, y, p, w in zip(scores, ys, chances, weights)], weights)
    return coefficients
