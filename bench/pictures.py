#!/usr/bin/env python3
"""How the report and the pictures grow with the diff: pipelines of N and N + 1, at two sizes."""
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from timing import MODELS, SPECDIFF, best, run

SIZES = (4, 9)  # the new side has 83,521 and 1,048,576 states
OUTPUTS = {'report': ['-o', 'out.html'], 'picture': ['-o', 'out.svg'],
           'fragments': ['--view', 'fragments', '-o', 'out.svg']}


def store(size: int, folder: Path) -> int:
    """Writes SIZE.db, and returns its number of states."""
    model = MODELS / 'pipeline.dve'
    run([SPECDIFF, 'diff', model, model, '--old-define', f'N={size}', '--new-define', f'N={size + 1}',
         '-o', f'{size}.db'], folder, codes=[1])
    with closing(sqlite3.connect(folder / f'{size}.db')) as database:
        return int(database.execute('SELECT count(*) FROM states').fetchone()[0])


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small, big = (store(size, folder) for size in SIZES)
        print(f'From {small:,} to {big:,} states ({big / small:.1f}x):')
        for what, options in OUTPUTS.items():
            before, after = (best([SPECDIFF, 'viz', f'{size}.db', *options], folder) for size in SIZES)
            print(f'  {what:10} {after.seconds:5.2f} s ({after.seconds / before.seconds:.1f}x)'
                  f'  {after.megabytes:4.0f} MB of memory ({after.megabytes / before.megabytes:.1f}x)'
                  f'  {(folder / options[-1]).stat().st_size / 1e6:5.2f} MB written')


if __name__ == '__main__':
    main()
