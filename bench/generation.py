"""State-space generation: against Spin, CSP# against DVE and itself, growth with size, and .aut files against `cat`.

usage: ./run bench generation [FOLDER]

FOLDER holds more models for the comparison with Spin, such as BEEM's: each NAME.dve that has a NAME.pm beside it.
"""
import json
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from timing import MODELS, ROOT, SPECDIFF, Run, best, run

SIZES = {'bakery': 8, 'pipeline': 12, 'accounts': 80}  # N, for one to two million states
TENFOLD = {'pipeline': (10, 19), 'accounts': (62, 134)}
COMPOSITIONS = {'philosophers': 12, 'cyclic': 15, 'dining-host': 8, 'hartstone': 12, 'ring': 14, 'gas-station': 6,
                'divide-and-conquer': 11}
DEEPEST_SEARCH = 20_000_000
LARGE = 5_000_000
CORES = 16  # for which the gain is predicted


@dataclass
class Generated:
    run: Run
    states: int
    transitions: int
    profile: dict[str, Any]


def generate(work: Path, *arguments: object) -> Generated:
    done = best([SPECDIFF, 'gen', *arguments, '--engine', 'explicit', '--json', '--profile'], work)
    size = json.loads(done.output)
    return Generated(done, size['states'], size['transitions'], size['profile'])


def found(pattern: str, text: str) -> str:
    match = re.search(pattern, text)
    if not match:
        raise SystemExit(f'Spin did not print "{pattern}":\n{text}')
    return match[1]


def spin(work: Path, model: Path, defines: list[str]) -> tuple[Run, int]:
    """The verifier's own search time, with no reduction and no more stack than it needs; and its count of states."""
    run(['spin', *defines, '-o1', '-o2', '-o3', '-a', model], work)
    run(['cc', '-O2', '-w', '-DSAFETY', '-DNOREDUCE', '-DNOCLAIM', '-DMEMLIM=8000', 'pan.c', '-o', 'pan'], work)
    search = ['./pan', '-E', '-c0', '-n', '-w24']
    depth = int(found(r'depth reached (\d+)', run([*search, f'-m{DEEPEST_SEARCH}'], work).output))
    done = best([*search, f'-m{depth + 10}'], work)
    done.seconds = float(found(r'elapsed time (\S+)', done.output))
    return done, int(float(found(r'(\S+) states, stored', done.output)))


def amdahl(serial: float) -> float:
    return 1 / (serial + (1 - serial) / CORES)


def against_spin(work: Path, title: str, models: list[tuple[Path, Path, list[str]]]) -> None:
    """The serial share is what a run on two threads spends on one, over the time of a run on one thread."""
    print(f'\n{title:<20}{"states":>11}{"Spin s":>8}{"1 thread":>10}{"2 threads":>10}{"Promela":>10}{"no native":>10}'
          f'{"serial %":>10}{"MB":>7}{"Spin MB":>9}{"B/state":>9}')
    rows: list[tuple[int, list[float]]] = []
    for dve, promela, defines in models:
        theirs, states = spin(work, promela, defines)
        ours = [generate(work, model, *defines, '--threads', threads, '--native', native) for model, threads, native in
                ((dve, 1, 'auto'), (dve, 2, 'auto'), (promela, 1, 'auto'), (dve, 1, 'never'))]
        one, two = ours[:2]
        if not 0 <= states - one.states <= 2 or theirs.seconds < 0.1:  # Promela's `init` may add two states
            print(f'{dve.stem:<20}{one.states:>11,}  left out: Spin has {states:,} in {theirs.seconds} s')
            continue
        serial = (two.run.seconds - two.profile['parallel_seconds']) / one.run.seconds
        rows.append((states, [theirs.seconds / each.run.seconds for each in ours] + [100 * serial]))
        print(f'{dve.stem:<20}{one.states:>11,}{theirs.seconds:>8.2f}' + ''.join(f'{n:>10.1f}' for n in rows[-1][1]) +
              f'{max(each.run.megabytes for each in ours):>7.0f}{theirs.megabytes:>9.0f}'
              f'{one.profile["state_bytes"] / one.states:>9.1f}', flush=True)
    for name, is_large in (('below', False), ('from', True)):
        means = [geometric_mean(c) for c in zip(*(row for states, row in rows if (states >= LARGE) == is_large))]
        if means:
            implied = 2 * means[0] / means[1] - 1  # Karp and Flatt's share, which counts every loss as serial
            print(f'{f"geometric mean {name} {LARGE:,}":<39}' + ''.join(f'{mean:>10.1f}' for mean in means) +
                  f'   {CORES} cores: {amdahl(implied):.1f} to {amdahl(means[-1] / 100):.1f} times one')


def csp_against_dve(work: Path) -> None:
    print(f'\n{"CSP# against DVE":<20}{"transitions":>12}{"DVE":>14}{"CSP#":>14}{"ratio":>7}')
    for name, n in SIZES.items():
        dve, csp = (generate(work, MODELS / f'{name}.{kind}', f'-DN={n}', '--threads', 1) for kind in ('dve', 'csp'))
        if (dve.states, dve.transitions) != (csp.states, csp.transitions):
            raise SystemExit(f'{name}.csp and {name}.dve are not the same system')
        rates = ''.join(f'{each.transitions / each.run.seconds / 1e6:>10.1f} M/s' for each in (dve, csp))
        print(f'{name:<20}{dve.transitions:>12,}{rates}{dve.run.seconds / csp.run.seconds:>7.2f}')


def nested_against_root(work: Path) -> None:
    print(f'\n{"CSP#, over the root":<20}{"interrupt":>12}{"choice":>12}')
    for name, n in COMPOSITIONS.items():
        text = next((ROOT / 'examples').glob(f'*/{name}.csp')).read_text(encoding='utf-8')
        root = re.findall(r'^(\w+\(\)) =', text, re.M)[-1]
        (work / 'nested.csp').write_text(f'{text}Interrupted() = {root} interrupt Stop;\n'
                                         f'Chosen() = (go -> {root}) [] (halt -> Stop);\n', encoding='utf-8')
        plain, *nested = (generate(work, 'nested.csp', f'-DN={n}', '--process', process, '--threads', 1).run.seconds
                          for process in (root, 'Interrupted()', 'Chosen()'))
        print(f'{name:<20}' + ''.join(f'{seconds / plain:>11.1f}x' for seconds in nested))


def growth(work: Path) -> None:
    print(f'\n{"For 10x the states":<20}{"from":>11}{"to":>12}{"time":>8}{"memory":>8}')
    for name, sizes in TENFOLD.items():
        small, large = (generate(work, MODELS / f'{name}.dve', f'-DN={n}') for n in sizes)
        scale = 10 * small.states / large.states
        print(f'{name:<20}{small.states:>11,}{large.states:>12,}{scale * large.run.seconds / small.run.seconds:>7.1f}x'
              f'{scale * large.run.megabytes / small.run.megabytes:>7.1f}x')


def files(work: Path) -> None:
    """Writing takes what a run that reads and writes takes longer than one that only reads."""
    run([SPECDIFF, 'gen', MODELS / 'pipeline.dve', f'-DN={SIZES["pipeline"]}', '-o', 'in.aut'], work)
    megabytes = (work / 'in.aut').stat().st_size / 2**20
    reading = generate(work, 'in.aut').run.seconds
    writing = generate(work, 'in.aut', '-o', 'out.aut').run.seconds - reading
    copying = best(['sh', '-c', 'rm -f out.aut; cat in.aut | cat > out.aut'], work).seconds
    print(f'\nAn .aut file of {megabytes:.0f} MB, which `cat | cat` copies in {copying:.2f} s')
    for name, seconds in (('read', reading), ('write', writing)):
        print(f'{name:<20}{seconds:>9.2f} s{megabytes / seconds:>7.0f} MB/s{seconds / copying:>7.1f}x as long')


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        against_spin(work, 'Against Spin',
                     [(MODELS / f'{name}.dve', MODELS / f'{name}.pml', [f'-DN={n}']) for name, n in SIZES.items()])
        for more in sys.argv[1:]:
            promelas = sorted(Path(more).resolve().glob('*.pm'))
            against_spin(work, Path(more).name,
                         [(pm.with_suffix('.dve'), pm, []) for pm in promelas if pm.with_suffix('.dve').exists()])
        growth(work)
        files(work)
        csp_against_dve(work)
        nested_against_root(work)


if __name__ == '__main__':
    main()
