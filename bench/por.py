"""What stubborn sets save in states and in time, against the full run of the same model on one thread.

usage: ./run bench por [FOLDER]

FOLDER holds DVE models, such as BEEM's, to measure instead of the project's own.
"""
import json
import sys
from pathlib import Path
from statistics import geometric_mean

from timing import MODELS, ROOT, SPECDIFF, best

OWN = [
    (MODELS / 'bakery.dve', 'N=8'),
    (MODELS / 'pipeline.dve', 'N=12'),
    (MODELS / 'pipeline.csp', 'N=12'),
    (ROOT / 'examples/philosophers/philosophers.csp', 'N=11'),
    (ROOT / 'examples/programs/cyclic.csp', 'N=12'),
]
FEWEST_STATES, MOST_STATES = 100_000, 5_000_000  # below that a run is mostly start-up


def generate(model: Path, *options: str, times: int = 3) -> tuple[int, bool, float]:
    """The states, whether that is all of them, and the seconds."""
    command = [SPECDIFF, 'gen', model, '--json', '--threads=1', f'--max-states={MOST_STATES}', *options]
    done = best(command, ROOT, codes=(0, 3), times=times)
    size = json.loads(done.output)
    return size['states'], size['complete'], done.seconds


def main() -> None:
    models = [(model, ['-D', define]) for model, define in OWN]
    if len(sys.argv) > 1:
        models = [(model, []) for model in sorted(Path(sys.argv[1]).resolve().glob('*.dve'))]
    groups: dict[bool, list[tuple[float, float]]] = {True: [], False: []}
    print(f'{"model":26}{"states":>11}{"reduced":>11}{"share":>8}{"of time":>9}')
    for model, options in models:
        states, complete, _ = generate(model, *options, times=1)
        if states < FEWEST_STATES or not complete:
            continue
        seconds = generate(model, *options)[2]
        reduced, _, reduced_seconds = generate(model, *options, '--por=stubborn')
        groups[2 * reduced <= states].append((reduced / states, reduced_seconds / seconds))
        print(f'{model.name:26}{states:11,}{reduced:11,}{reduced / states:8.1%}{reduced_seconds / seconds:9.2f}')
    for halved, ratios in groups.items():
        if ratios:
            shares, times = zip(*ratios)
            print(f'{len(ratios)} {"halved" if halved else "not halved"}: {geometric_mean(shares):.1%} of the states '
                  f'in {geometric_mean(times):.2f} of the time (geometric means; at worst {max(times):.2f})')


if __name__ == '__main__':
    main()
