"""What a family costs: `family` on Mealy machines of 50 states, against a `diff` of each pair.

usage: ./run bench family

In the related family, each machine is an earlier one with three transitions changed. The unrelated ones are random.
"""
import itertools
import random
import tempfile
from pathlib import Path

from timing import SPECDIFF, best, run

Machine = dict[tuple[int, int], tuple[int, int]]  # from a state and an input to an output and a state
MEMBERS, STATES, INPUTS, OUTPUTS = 20, 50, 10, 5


def redrawn(machine: Machine, keys: list[tuple[int, int]], rng: random.Random) -> Machine:
    return machine | {key: (rng.randrange(OUTPUTS), rng.randrange(STATES)) for key in keys}


def write(path: Path, machine: Machine) -> None:
    lines = [f's{source} -> s{target} [label="i{i} / o{o}"];' for (source, i), (o, target) in machine.items()]
    path.write_text('\n'.join(['digraph { __start0 -> s0;', *lines, '}']), encoding='utf-8')


def main() -> None:
    rng = random.Random(0)
    keys = list(itertools.product(range(STATES), range(INPUTS)))
    print(f'{"family":<11}{"seconds":>8}{"x all diffs":>13}')
    for name, changes in (('related', 3), ('unrelated', len(keys))):
        machines = [redrawn({}, keys, rng)]
        while len(machines) < MEMBERS:
            machines.append(redrawn(rng.choice(machines), rng.sample(keys, changes), rng))
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f'{i}.dot') for i in range(MEMBERS)]
            for path, machine in zip(paths, machines):
                write(path, machine)
            family = best([SPECDIFF, 'family', *paths], Path(folder), codes=(1,)).seconds
            pairs = sum(run([SPECDIFF, 'diff', *pair, '--equiv', 'traces'], Path(folder), codes=(0, 1)).seconds
                        for pair in itertools.combinations(paths, 2))
        print(f'{name:<11}{family:>8.2f}{family / pairs:>13.2f}', flush=True)


if __name__ == '__main__':
    main()
