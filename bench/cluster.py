"""specdiff-mpi on this machine against `specdiff --engine stream` on one thread: time, memory and traffic.

usage: ./run bench cluster [MODEL...]
"""
import json
import sys
import tempfile
from pathlib import Path

from timing import MODELS, SPECDIFF, best

SIZES = {'bakery.dve': 16, 'pipeline.pml': 17, 'accounts.csp': 120}  # N, for some ten million states
RANKS = (1, 2, 8)
MPIRUN = ('mpirun --allow-run-as-root --oversubscribe --mca oob_tcp_if_include lo --mca pml ob1 --mca btl self,vader'
          .split())


def measure(work: Path, model: Path, *defines: str) -> None:
    """The memory of a job is that of its largest rank."""
    arguments = ['gen', model, *defines, '--json', '--profile']
    stream = best([SPECDIFF, *arguments, '--engine', 'stream', '--threads', 1], work)
    states, transitions = (json.loads(stream.output)[key] for key in ('states', 'transitions'))
    print(f'\n{model.name}: {states:,} states, {transitions:,} transitions; '
          f'stream takes {stream.seconds:.2f} s and {stream.megabytes:.0f} MB')
    print(f'{"ranks":>5}{"time":>8}{"memory":>8}{"bytes sent a state":>20}')
    for ranks in RANKS:
        job = best([*MPIRUN, '-n', ranks, SPECDIFF.with_name('specdiff-mpi'), *arguments], work)
        size = json.loads(job.output)
        if (size['states'], size['transitions']) != (states, transitions):
            raise SystemExit(f'{ranks} ranks count another state space')
        print(f'{ranks:>5}{job.seconds / stream.seconds:>7.2f}x{job.megabytes / stream.megabytes:>7.2f}x'
              f'{size["profile"]["exchanged_bytes"] / states:>20.1f}', flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, n in SIZES.items():
            measure(Path(folder), MODELS / name, f'-DN={n}')
        for model in sys.argv[1:]:
            measure(Path(folder), Path(model).resolve())


if __name__ == '__main__':
    main()
