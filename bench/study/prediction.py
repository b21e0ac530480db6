"""Predicts each technique's cost from cheap features, as Chamillard, Clarke and Avrunin did.

Each family of programs is predicted by a fit to all the others.
"""
import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean, median, pstdev

from searches import print_header, print_row
from study.regression import Vector, dot, fit_linear, fit_logistic, logistic
from study.results import Case, Result, Results
from study.subjects import PROGRAMS
from study.tables import RESOLUTION, techniques_of


@dataclass(frozen=True)
class Prediction:
    seconds: float  # if it does not fail
    failure: float  # its chance
    inconclusive: float  # the chance of that, if it does not fail


Predictions = dict[Case, dict[str, Prediction]]


def family_of(case: Case) -> str:
    return PROGRAMS[case.program].family or case.program


def features(results: Results, case: Case) -> list[float]:
    probed = results.probes[case.program, case.size].features
    is_safety = case.kind == 'safety'
    return [math.log(probed['components']),
            *(math.log1p(probed[name]) for name in ('variables', 'states', 'labels', 'branching', 'levels')),
            probed['diamonds'], probed['complete'], float(is_safety),
            float(is_safety and PROGRAMS[case.program].safety[0] != '--never')]


def standardised(raw: dict[Case, list[float]], training: Sequence[Case]) -> dict[Case, Vector]:
    scales = [(mean(column), pstdev(column) or 1.0) for column in zip(*(raw[case] for case in training))]
    return {case: [1.0, *((value - centre) / spread for value, (centre, spread) in zip(values, scales))]
            for case, values in raw.items()}


def predict_one(runs: Sequence[tuple[Vector, Result]], xs: Sequence[Vector], limit: float) -> list[Prediction]:
    finished = [(x, run) for x, run in runs if not run.failed]
    if not finished:
        return [Prediction(limit, 1, 0)] * len(xs)
    time = fit_linear([x for x, _ in finished], [math.log(run.seconds) for _, run in finished])
    failure = fit_logistic([x for x, _ in runs], [run.failed for _, run in runs])
    inconclusive = fit_logistic([x for x, _ in finished], [not run.solved for _, run in finished])
    return [Prediction(math.exp(min(dot(time, x), math.log(limit))), logistic(dot(failure, x)),
                       logistic(dot(inconclusive, x))) for x in xs]


def predict(results: Results, training: Sequence[Case], wanted: Sequence[Case],
            most_features: int | None) -> Predictions:
    xs = standardised({case: features(results, case)[:most_features] for case in results.rows}, training)
    predictions: Predictions = {case: {} for case in wanted}
    for name in techniques_of(results):
        runs = [(xs[case], results.rows[case][name]) for case in training if name in results.rows[case]]
        for case, prediction in zip(wanted, predict_one(runs, [xs[case] for case in wanted], results.limit)):
            predictions[case][name] = prediction
    return predictions


def cross_validate(results: Results, most_features: int | None = None) -> Predictions:
    predictions: Predictions = {}
    for family in sorted({family_of(case) for case in results.rows}):
        predictions |= predict(results, [case for case in results.rows if family_of(case) != family],
                               [case for case in results.rows if family_of(case) == family], most_features)
    return predictions


def errors(results: Results, predictions: Predictions, technique: str) -> tuple[str, str]:
    """The median factor by which a time is off, and how often it is wrong about whether a verdict comes."""
    pairs = [(row[technique], predictions[case][technique]) for case, row in results.rows.items() if technique in row]
    factors = [max(run.seconds / guess.seconds, guess.seconds / run.seconds) for run, guess in pairs
               if not run.failed and run.seconds >= RESOLUTION]
    wrong = mean(((1 - guess.failure) * (1 - guess.inconclusive) > 0.5) != run.solved for run, guess in pairs)
    return f'{median(factors):.1f}×' if factors else '-', f'{wrong:.0%}'


def print_errors(results: Results, left_out: Predictions) -> None:
    fits = (predict(results, list(results.rows), list(results.rows), None), left_out, cross_validate(results, 1))
    print_header('Error of the prediction', [f'{what}: {how}' for what in ('time', 'verdict')
                                             for how in ('fitted', 'left out', 'by size alone')])
    for name in techniques_of(results):
        times, verdicts = zip(*(errors(results, predictions, name) for predictions in fits))
        print_row([f'`{name}`', *times, *verdicts])
    print(f'\nTime: the median factor by which it is off, over the runs that took {RESOLUTION} s or more and did not '
          'fail.\n'
          'Verdict: the share of cases in which it is wrong about whether one comes. "Fitted" is on the programs of\n'
          'the fit. "By size alone" is on those left out, with the number of components as the only feature.')
