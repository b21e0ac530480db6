#!/usr/bin/env python3
"""How the database, each named query and the pictures grow with the diff: pipelines of N and N + 1, at two sizes."""
import json
import tempfile
from pathlib import Path

from timing import MODELS, ROOT, SPECDIFF, Run, best, run

SIZES = (4, 9)  # the new side has 83,521 and 1,048,576 states
PICTURES = {'report': ['-o', 'out.html'], 'picture': ['-o', 'out.svg'],
            'fragments': ['--view', 'fragments', '-o', 'out.svg']}


def ask(database: str, sql: str, folder: Path) -> object:
    row, = json.loads(run([SPECDIFF, 'query', database, '--sql', sql, '--json'], folder).output)
    return next(iter(row.values()))


def measure(size: int, folder: Path) -> tuple[int, dict[str, Run]]:
    model, database = MODELS / 'pipeline.dve', f'{size}.db'
    runs = {'diff -o db': best([SPECDIFF, 'diff', model, model, '--old-define', f'N={size}', '--new-define',
                                f'N={size + 1}', '-o', database], folder, codes=[1], times=2)}
    states = int(str(ask(database, 'SELECT last_state FROM diffs', folder)))
    variable = ask(database, 'SELECT name FROM attributes LIMIT 1', folder)
    pattern = ask(database, 'SELECT pattern FROM patterns LIMIT 1', folder)
    required = {'path': f'state={states}', 'occurrences': f'pattern={pattern}',
                'states': f'where={variable} != {variable}'}
    for name in sorted(path.stem for path in (ROOT / 'query' / 'named').glob('*.sql')):
        parameters = ['--param', required[name]] if name in required else []
        runs[name] = best([SPECDIFF, 'query', database, name, *parameters], folder)
    for name, options in PICTURES.items():
        runs[name] = best([SPECDIFF, 'viz', database, *options], folder)
    return states, runs


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (few, small), (many, large) = (measure(size, folder) for size in SIZES)
        print(f'At {many:,} states, and against {few:,} ({many / few:.1f}x):')
        for what, after in large.items():
            print(f'  {what:14}{after.seconds:6.2f} s {after.seconds / small[what].seconds:5.1f}x'
                  f'{after.megabytes:6.0f} MB {after.megabytes / small[what].megabytes:5.1f}x')
        print(f'The database has {(folder / f"{SIZES[-1]}.db").stat().st_size / 1e6:.0f} MB, '
              f'and the report {(folder / "out.html").stat().st_size / 1e6:.2f} MB.')
        stacks = [ROOT / 'examples' / 'stack' / f'stack-{kind}.csp' for kind in ('atomic', 'racy')]
        print(f'The diff of the two stacks takes {best([SPECDIFF, "diff", *stacks], folder, codes=[1]).seconds:.3f} s.')


if __name__ == '__main__':
    main()
