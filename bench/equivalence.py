"""What deciding an equivalence costs: each `diff --equiv` against `sort` on the two files, at two sizes.

usage: ./run bench equivalence

The sides are equivalent and not isomorphic, so that no witness and no matching cuts the refinement short. States are
matched by number, which takes next to no time.
"""
import json
import tempfile
from pathlib import Path
from typing import Callable, Iterator

from timing import SPECDIFF, best, run

Edges = Iterator[tuple[int, str, int]]
SIZES = (100_000, 1_000_000)


def chain(size: int) -> Edges:
    """Every state differs from every other, and each round of plain refinement would split off one."""
    for state in range(size - 1):
        yield state, 'a', state + 1


def grid(size: int) -> Edges:
    """Two interleaved processes, with every third step of each internal."""
    width = round(size ** 0.5)
    for state in range(width * width):
        row, column = divmod(state, width)
        if column + 1 < width:
            yield state, 'a' if column % 3 else 'tau', state + 1
        if row + 1 < width:
            yield state, 'b' if row % 3 else 'tau', state + width


def write(path: Path, shape: Callable[[int], Edges], size: int, backwards: bool) -> None:
    edges = list(shape(size))
    last = max(target for _, _, target in edges)
    if backwards:  # and with a copy of the last state
        edges = [(last - source, label, last - target) for source, label, target in edges]
        edges.append((*edges[-1][:2], last + 1))
    with path.open('w', encoding='utf-8') as file:
        file.write(f'des ({last if backwards else 0},{len(edges)},{last + 1 + backwards})\n')
        file.writelines(f'({source},"{label}",{target})\n' for source, label, target in edges)


def main() -> None:
    print(f'{"shape":<8}{"states":>11}  {"--equiv":<11}{"seconds":>8}{"x sort":>8}{"B/transition":>14}')
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        for shape, size in ((shape, size) for shape in (chain, grid) for size in SIZES):
            write(work / 'old.aut', shape, size, False)
            write(work / 'new.aut', shape, size, True)
            sorting = sum(run(['env', 'LC_ALL=C', 'sort', '--parallel=1', '-S2G', '-o', 'sorted', name], work).seconds
                          for name in ('old.aut', 'new.aut'))
            for kind in ('strong', 'branching', 'weak', 'traces'):
                command = [SPECDIFF, 'diff', 'old.aut', 'new.aut', '--match', 'ids', '--equiv', kind, '--json']
                done = best(command, work, times=2)
                summary = json.loads(done.output)
                each = done.megabytes * 2**20 / (summary['old']['transitions'] + summary['new']['transitions'])
                print(f'{shape.__name__:<8}{summary["old"]["states"]:>11,}  {kind:<11}{done.seconds:>8.2f}'
                      f'{done.seconds / sorting:>8.1f}{each:>14.0f}', flush=True)


if __name__ == '__main__':
    main()
