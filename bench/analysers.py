"""Compares every engine, and Spin, on the scalable programs at growing sizes; and tests a prediction of their cost.

The measurements are kept in build/analysers/, in a file for each limit. A run replaces those of the techniques and
programs that it measures, and then reports on the whole file.
"""
import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from study.measure import MEMORY, measure, probe
from study.plot import plot
from study.prediction import cross_validate, family_of, print_errors
from study.results import Results, load
from study.schedules import print_schedules
from study.subjects import PROGRAMS, SIZES, TECHNIQUES
from study.tables import print_largest, print_rates
from timing import ROOT

FOLDER = ROOT / 'build' / 'analysers'
LEAST_FAMILIES = 3  # for a prediction


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog='./run bench analysers', description=__doc__)
    parser.add_argument('--techniques', nargs='+', choices=TECHNIQUES, default=TECHNIQUES, metavar='NAME',
                        help=' '.join(TECHNIQUES))
    parser.add_argument('--programs', nargs='+', choices=PROGRAMS, default=PROGRAMS, metavar='NAME',
                        help=' '.join(PROGRAMS))
    parser.add_argument('--limit', type=float, default=2, help='seconds of processor time for each run (2)')
    parser.add_argument('--jobs', type=int, default=1, help='runs at a time (1)')
    parser.add_argument('--report', action='store_true', help='measure nothing')
    options = parser.parse_args()
    if not options.limit >= 0.01 or options.jobs < 1:
        parser.error('--limit is at least 0.01, and --jobs at least 1')
    return options


def faults_of(results: Results) -> list[str]:
    return [f'{name} on {case.program}, {case.kind}, size {case.size}: {run.detail}'
            for case, row in results.rows.items() for name, run in row.items() if run.detail]


def measure_into(results: Results, path: Path, options: argparse.Namespace) -> None:
    """Saves after each series, so that an interrupted run loses little."""
    for program, size in product(options.programs, SIZES):
        results.probes[program, size] = probe(PROGRAMS[program], size)
    jobs = list(product(options.programs, options.techniques))
    pool = ThreadPoolExecutor(options.jobs)
    try:
        for (program, technique), measured in zip(
                jobs, pool.map(lambda job: measure(PROGRAMS[job[0]], job[1], results.limit), jobs)):
            results.replace(program, technique, measured)
            results.save(path)
            print(f'{program}, {technique}: {sum(run.solved for run in measured.values())} of {len(measured)} solved',
                  *(run.detail for run in measured.values() if run.detail), sep='; ', file=sys.stderr)
    finally:
        pool.shutdown(cancel_futures=True)


def report(results: Results) -> None:
    print(f'Each run has one thread, {results.limit:g} s of processor time and {MEMORY >> 30} GB. A series stops at '
          "its first failure, and its larger\nsizes count as failed. Spin's time does not include making and compiling "
          'its verifier.')
    print_largest(results)
    print_rates(results)
    if len({family_of(case) for case in results.rows}) < LEAST_FAMILIES:
        print(f'\nA prediction needs {LEAST_FAMILIES} families of programs.')
        return
    left_out = cross_validate(results)
    print_errors(results, left_out)
    print_schedules(results, left_out)


def main() -> None:
    options = read_options()
    path = FOLDER / f'limit-{options.limit:g}s.json'
    if options.report and not path.exists():
        sys.exit(f'{path} does not exist: measure first, with the same --limit')
    FOLDER.mkdir(parents=True, exist_ok=True)
    results = load(path) if path.exists() else Results(options.limit)
    if not options.report:
        measure_into(results, path, options)
    report(results)
    path.with_suffix('.svg').write_text(plot(results))
    print(f'\nThe measurements: {path}\nThe plot: {path.with_suffix(".svg")}', flush=True)
    if faults := faults_of(results):
        sys.exit('\n'.join(['\nTHE BENCHMARK FAILED. These runs were wrong or broke, and count as failures:', *faults]))


if __name__ == '__main__':
    main()
