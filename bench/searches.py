#!/usr/bin/env python3
"""Compares the searches and the reductions over the examples, by the states that they visit.

usage: searches.py [searches | reductions]

A technique is in class 1 on a problem if it visits the fewest states, in class 2 within twice that, in class 3 within
ten times, and else in class 4, as is one that gives up. Counts do not depend on the machine.
"""
import json
import statistics
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUDGET = 300_000
SEEDS = 5
GAVE_UP = float('inf')

SEARCHES = ('bfs', 'dfs', 'rdfs', 'walk', 'enhanced-walk', 'bitstate', 'structural', 'directed', 'upor')
RANDOM = ('rdfs', 'walk', 'enhanced-walk', 'bitstate')
REDUCTIONS = {'none': '', 'local': '--por=local', 'stubborn': '--por=stubborn'}

# Each has an error or a goal to find: a title, a model, and the rest of the command line.
ERRORS = (
    ('philosophers 10: deadlock', 'programs/dining-standard', '-D N=10 --deadlock'),
    ('host 8, seats 8: deadlock', 'programs/dining-host', '-D N=8 -D SEATS=8 --deadlock'),
    ('manager 10: starvation', 'programs/dining-manager', '-D N=10 --assertion 3'),
    ('gas station 8: race', 'programs/gas-station', '-D N=8 --reach othersFuel'),
    ('readers 8: all read', 'programs/readers-writers', '-D N=8 --reach allRead'),
    ('readers 8: starvation', 'programs/readers-writers', '-D N=8 --assertion 4'),
    ('solvers 9: all busy', 'programs/divide-and-conquer', '-D N=9 --reach allAtOnce'),
    ('Chiron 4: deadlock', 'chiron/split', '-D ARTISTS=4 --deadlock'),
    ('TwoStage 7+1', 'kernels/twostage', '-D WRITERS=7'),
    ('Reorder 9+1', 'kernels/reorder', '-D SETTERS=9'),
    ('WrongLock 8+1', 'kernels/wronglock', '-D CAREFUL=8 -D CARELESS=1'),
    ('stack 3: ABA', 'linearizability/stack', '-D THREADS=3 --assertion 3'),
)

# The eleven programs at three sizes, with a property of their states where they have one.
PROGRAMS = (
    ('cyclic', (4, 8, 12), ''),
    ('divide-and-conquer', (4, 7, 10), '--assertion 3'),
    ('dining-standard', (3, 5, 7), '--never clash'),
    ('dining-dictionary', (3, 5, 7), '--never clash'),
    ('dining-manager', (4, 6, 8), '--never clash'),
    ('dining-host', (3, 5, 7), '--never clash'),
    ('gas-station', (3, 5, 7), '--never crowded'),
    ('hartstone', (4, 8, 12), '--assertion 2'),
    ('memory', (3, 6, 9), '--never shared'),
    ('ring', (4, 8, 12), '--never clash'),
    ('readers-writers', (2, 4, 6), '--never clash'),
)

Table = dict[str, list[float]]


def visits(model: str, arguments: str) -> float:
    command = [str(ROOT / 'build/specdiff'), 'check', str(ROOT / 'examples' / f'{model}.csp'), *arguments.split(),
               '--budget', str(BUDGET), '--json']
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1, 3):
        sys.exit(f'{" ".join(command)}\n{done.stderr}')
    return GAVE_UP if done.returncode == 3 else float(json.loads(done.stdout)['results'][0]['states'])


def performance_class(count: float, row: Sequence[float]) -> int:
    return next((n for n, factor in ((1, 1), (2, 2), (3, 10)) if count != GAVE_UP and count <= factor * min(row)), 4)


def rank(count: float, row: Sequence[float]) -> float:
    """Ties share the mean of their places."""
    return sum(other < count for other in row) + (sum(other == count for other in row) + 1) / 2


def print_row(cells: Sequence[str]) -> None:
    print('| ' + ' | '.join(cells) + ' |', flush=True)


def print_header(first: str, names: Sequence[str]) -> None:
    print()
    print_row([first, *names])
    print_row(['---'] + ['---:'] * len(names))


def record(table: Table, title: str, row: list[float]) -> None:
    table[title] = row
    print_row([title, *('-' if count == GAVE_UP else f'{count:,.0f}' for count in row)])


def print_summary(names: Sequence[str], table: Table) -> None:
    print_header(f'Over {len(table)} problems', ['mean rank', 'class 1', 'class 2', 'class 3', 'class 4', 'gave up'])
    ranks = [statistics.mean(rank(row[i], row) for row in table.values()) for i in range(len(names))]
    for i in sorted(range(len(names)), key=ranks.__getitem__):
        classes = [performance_class(row[i], row) for row in table.values()]
        print_row([f'`{names[i]}`', f'{ranks[i]:.1f}', *(str(classes.count(n)) for n in (1, 2, 3, 4)),
                   str(sum(row[i] == GAVE_UP for row in table.values()))])


def compare_searches() -> None:
    table: Table = {}
    print_header('States until found', SEARCHES)
    for title, model, arguments in ERRORS:
        record(table, title, [statistics.median(visits(model, f'{arguments} --search {kind} --seed {seed}')
                                                for seed in range(SEEDS if kind in RANDOM else 1))
                              for kind in SEARCHES])
    print_summary(SEARCHES, table)


def compare_reductions() -> None:
    table: Table = {}
    print_header('States until decided', list(REDUCTIONS))
    for program, sizes, own in PROGRAMS:
        for title, arguments in (('deadlock', '--deadlock'), ('own property', own)):
            for size in sizes if arguments else []:
                record(table, f'{program} {size}: {title}',
                       [visits(f'programs/{program}', f'-D N={size} {arguments} {reduction}')
                        for reduction in REDUCTIONS.values()])
    print_summary(list(REDUCTIONS), table)


def main() -> None:
    parts = {'searches': compare_searches, 'reductions': compare_reductions}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    print(f'A search gives up (-) after {BUDGET:,} states; a random one counts by its median over {SEEDS} seeds.')
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == '__main__':
    main()
