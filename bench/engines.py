"""A diff by each engine as the models grow, beside the time of Spin's search of one side.

usage: ./run bench engines [NAME]...
"""
import json
import math
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from generation import spin
from timing import MODELS, ROOT, SPECDIFF, run

ENGINES = ('explicit', 'stream', 'symbolic', 'auto')
SECONDS = 60  # after which a run is ended, and its engine is left out of the larger sizes
MOST_FOR_SPIN = 20_000_000  # states
TIMED_OUT = 124


@dataclass
class Example:
    model: Path
    edit: tuple[str, str]
    sizes: tuple[int, ...]


EXAMPLES = {
    'philosophers': Example(ROOT / 'examples/philosophers/philosophers.pml',
                            ('-> taken[SECOND] = 1', '|| _pid == 0 -> taken[SECOND] = 1'), (10, 12, 14, 16, 100, 250)),
    'ticket-lock': Example(ROOT / 'examples/ticket-lock/ticket.pml', ('serving == mine', 'serving == mine || !_pid'),
                           (4, 5, 6, 7)),
    'bakery': Example(MODELS / 'bakery.pml', ('most < N', 'most < N - 1'), (8, 16)),
    'scheduler': Example(ROOT / 'examples/programs/cyclic.csp',
                         ('finish.i -> Cell(i));', '(finish.i -> Cell(i) [] [i == 0] abort.i -> Cell(i)));'),
                         (12, 15, 100)),
}


def rounded(count: int) -> str:
    return f'{count:,}' if count < 10**10 else f'10^{math.floor(math.log10(count))}'


def measure(name: str, example: Example, work: Path) -> None:
    text = example.model.read_text()
    if example.edit[0] not in text:
        raise SystemExit(f'{example.model} has no "{example.edit[0]}" to edit')
    edited = work / f'edited{example.model.suffix}'
    edited.write_text(text.replace(*example.edit))
    engines = list(ENGINES)
    for size in example.sizes:
        cells = dict.fromkeys(ENGINES, '-')
        states = set()
        for engine in list(engines):
            done = run(['timeout', SECONDS, SPECDIFF, 'diff', example.model, edited, f'-DN={size}', '--engine', engine,
                        '--json'], work, codes=(1, 3, TIMED_OUT))
            answer = json.loads(done.output) if done.seconds < SECONDS else None
            if not answer or not (answer['old']['complete'] and answer['new']['complete']):
                engines.remove(engine)
                continue
            states.add((answer['old']['states'], answer['new']['states']))
            cells[engine] = f'{done.seconds:.1f} s {done.megabytes:5.0f} MB'
        if len(states) != 1:
            raise SystemExit(f'{name} {size}: the engines counted {states or "nothing"}')
        old, new = states.pop()
        peer = '-'
        if example.model.suffix == '.pml' and old <= MOST_FOR_SPIN:
            sized = work / 'sized.pml'  # for Spin, a #define outranks -D
            sized.write_text(''.join(f'#define N {size}\n' if line.startswith('#define N ') else line
                                     for line in text.splitlines(keepends=True)))
            peer = f'{spin(work, sized, [])[0].seconds:.1f} s'
        print(f'{name:14}{size:5}{rounded(old):>14}{rounded(new):>14}{peer:>9}' +
              ''.join(f'{cell:>18}' for cell in cells.values()), flush=True)


def main() -> None:
    print(f'{"":14}{"N":>5}{"OLD":>14}{"NEW":>14}{"Spin":>9}' + ''.join(f'{engine:>18}' for engine in ENGINES))
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or EXAMPLES:
            measure(name, EXAMPLES[name], Path(folder))


if __name__ == '__main__':
    main()
