"""What awkward graphs cost: each diff against that of an ordinary pair with as many transitions.

usage: ./run bench shapes

The ordinary pair is a random graph with 30 labels, and a copy with 2% of its transitions edited at random. The last row
is for a counter whose witness has as many steps as the others have transitions.
"""
import json
import random
import tempfile
from pathlib import Path
from typing import Iterable, Iterator

from scale import Editor, Transition
from timing import SPECDIFF, best

SIZES = (1_000, 100_000)
Graph = list[Transition]


def random_graph(size: int, states: int, labels: int, rng: random.Random) -> Graph:
    """A random tree, and then random transitions."""
    ends = [(rng.randrange(target), target) for target in range(1, states)]
    ends += [(rng.randrange(states), rng.randrange(states)) for _ in range(size - len(ends))]
    return sorted({(source, f'l{rng.randrange(labels)}', target) for source, target in ends})


def regular(size: int, rng: random.Random) -> Graph:
    """A ring and a permutation with one label, in which all states look alike."""
    states = range(size // 2)
    return [(source, 'a', target) for targets in ([*states[1:], 0], rng.sample(states, len(states)))
            for source, target in enumerate(targets)]


def state_count(graph: Graph) -> int:
    return 1 + max(max(source, target) for source, _, target in graph)


def and_edited(graph: Graph) -> tuple[Graph, Graph]:
    return graph, list(Editor(state_count(graph)).edit(graph))


def write(path: Path, graph: Graph, rng: random.Random) -> None:
    states = state_count(graph)
    number = rng.sample(range(states), states)
    lines = sorted(f'({number[source]},{label},{number[target]})\n' for source, label, target in graph)
    path.write_text(f'des ({number[0]},{len(lines)},{states})\n' + ''.join(lines))


def graph_pairs(size: int, rng: random.Random) -> Iterable[tuple[str, Graph, Graph, list[str]]]:
    half = size // 2
    chain = [(state, 'tau', state + 1) for state in range(half - 1)]
    yield 'ordinary', *and_edited(random_graph(size, size // 3, 30, rng)), []
    yield 'unrelated', random_graph(size, size // 3, 3, rng), random_graph(size, size // 3, 3, rng), []
    yield 'regular', regular(size, rng), regular(size, rng), []
    yield 'star', *and_edited([(0, 'a', leaf + 1) for leaf in range(size)]), []
    yield 'dense', *and_edited(random_graph(size, round((2.5 * size) ** 0.5), 1, rng)), []
    yield ('tau chain', chain + [(state, f'exit{state}', half) for state in range(half)],
           [(0, f'exit{state}', 1) for state in range(half)], ['--equiv', 'traces'])


def cases(size: int, work: Path) -> Iterator[tuple[str, list[str]]]:
    """Writes the files of each case in turn, and gives its name and the arguments of its diff."""
    rng = random.Random(1)
    for name, old, new, options in graph_pairs(size, rng):
        write(work / 'old.aut', old, rng)
        write(work / 'new.aut', new, rng)
        yield name, ['old.aut', 'new.aut', *options]
    for name, limit in (('old.csp', size), ('new.csp', size + 1)):
        (work / name).write_text(f'var x = 0;\nP() = [x < {limit}] up{{x++;}} -> P();\n')
    yield 'counter', ['old.csp', 'new.csp']


def main() -> None:
    print(f'{"pair":<11}{"transitions":>12}{"same":>9}{"seconds":>9}{"x time":>8}{"MB":>6}{"x memory":>10}')
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        for size in SIZES:
            ordinary = None
            for name, arguments in cases(size, work):
                done = best([SPECDIFF, 'diff', *arguments, '--json'], work, codes=[0, 1, 3])
                ordinary = ordinary or done
                summary = json.loads(done.output)
                print(f'{name:<11}{summary["old"]["transitions"]:>12,}{summary["transitions"]["same"]:>9,}'
                      f'{done.seconds:>9.2f}{done.seconds / ordinary.seconds:>8.1f}'
                      f'{done.megabytes:>6.0f}{done.megabytes / ordinary.megabytes:>10.1f}', flush=True)


if __name__ == '__main__':
    main()
