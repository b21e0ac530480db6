"""Diffs of a million states a side: time against `sort`, memory a transition, and growth with size.

usage: ./run bench scale [--ten-million]

A pair of `files` is an LTS and a copy with 2% of its transitions edited at random, both as shuffled .aut files.
A pair of `models` is one model at N and at N + 1. --ten-million adds that size; it takes 8 GB and ten minutes.
"""
import json
import random
import sys
import tempfile
from array import array
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable, Iterator

from timing import MODELS, SPECDIFF, best, run

MODEL = MODELS / 'pipeline.dve'
SIZES = [5, 10, 19]  # N, for about 10^5, 10^6 and 10^7 states
EDITED = 0.02
SORT = ['env', 'LC_ALL=C', 'sort', '--parallel=1', '-S2G', '-o', 'sorted']

Transition = tuple[int, str, int]


@dataclass
class Measured:
    states: int
    seconds: float
    megabytes: float


def transitions_of(path: Path) -> Iterator[Transition]:
    with path.open() as lines:
        next(lines)
        for line in lines:
            source, label, target = line[1:-2].split(',')
            yield int(source), label, int(target)


class Editor:
    """Deletes, redirects, relabels, doubles or splits some transitions, and counts those that it leaves."""

    def __init__(self, states: int) -> None:
        self.old_states = self.states = states
        self.kept = 0

    def edit(self, transitions: Iterable[Transition]) -> Iterator[Transition]:
        rng = random.Random(1)
        seen: list[str] = []
        for source, label, target in transitions:
            if rng.random() >= EDITED:
                self.kept += 1
                yield source, label, target
                continue
            seen.append(label)
            other_label, other_state = rng.choice(seen), rng.randrange(self.old_states)
            edits: list[list[Transition]] = [
                [], [(source, label, other_state)], [(source, other_label, target)],
                [(source, label, target), (source, other_label, other_state)],
                [(source, label, self.states), (self.states, other_label, target)]]
            edited = rng.choice(edits)
            self.kept += (source, label, target) in edited
            self.states += edited is edits[-1]
            yield from edited


def write_shuffled(path: Path, transitions: Iterable[Transition], states: int) -> None:
    """States from `states` up are few and new, and keep their numbers."""
    number = array('I', range(states))
    random.Random(path.name).shuffle(number)
    count, last = 0, states - 1
    with (path.parent / 'lines').open('w') as lines:
        for source, label, target in transitions:
            lines.write(f'({number[source] if source < states else source},{label},'
                        f'{number[target] if target < states else target})\n')
            count, last = count + 1, max(last, target)
    path.write_text(f'des ({number[0]},{count},{last + 1})\n')
    run(['sh', '-c', f'shuf --random-source=plain.aut lines >> {path.name}'], path.parent)


def measure(work: Path, name: str, arguments: list[object], reference: int, sorting: float, times: int) -> Measured:
    done = best([SPECDIFF, 'diff', *arguments, '--json'], work, codes=[1], times=times)
    summary = json.loads(done.output)
    transitions = summary['old']['transitions'] + summary['new']['transitions']
    print(f'{name:8}{summary["old"]["states"]:>12,}{done.seconds:9.2f}{done.seconds / sorting:8.2f}'
          f'{done.megabytes * 2**20 / transitions:14.0f}{summary["transitions"]["same"] / reference:9.4f}', flush=True)
    return Measured(summary['old']['states'], done.seconds, done.megabytes)


def measure_size(work: Path, n: int) -> dict[str, Measured]:
    size = json.loads(run([SPECDIFF, 'gen', MODEL, '-D', f'N={n}', '-o', 'plain.aut', '--json'], work).output)
    editor = Editor(size['states'])
    write_shuffled(work / 'old.aut', transitions_of(work / 'plain.aut'), size['states'])
    write_shuffled(work / 'new.aut', editor.edit(transitions_of(work / 'plain.aut')), size['states'])
    times = 1 if n == SIZES[-1] else 3
    sorting = sum(best([*SORT, name], work, times=times).seconds for name in ('old.aut', 'new.aut'))
    versions: list[object] = [MODEL, MODEL, '--old-define', f'N={n}', '--new-define', f'N={n + 1}']
    return {'files': measure(work, 'files', ['old.aut', 'new.aut'], editor.kept, sorting, times),
            'models': measure(work, 'models', versions, size['transitions'], sorting, times)}


def main() -> None:
    if sys.argv[1:] not in ([], ['--ten-million']):
        raise SystemExit(__doc__)
    print(f'{"pair":8}{"states":>12}{"seconds":>9}{"x sort":>8}{"B/transition":>14}{"kept":>9}')
    with tempfile.TemporaryDirectory() as work:
        results = [measure_size(Path(work), n) for n in (SIZES if sys.argv[1:] else SIZES[:-1])]
    for smaller, larger in zip(results, results[1:]):
        for name, small in smaller.items():
            large = larger[name]
            tenfold = 10 * small.states / large.states
            print(f'{name}, ten times the states from {small.states:,}: '
                  f'{tenfold * large.seconds / small.seconds:.1f} times the time, '
                  f'{tenfold * large.megabytes / small.megabytes:.1f} times the memory')


if __name__ == '__main__':
    main()
