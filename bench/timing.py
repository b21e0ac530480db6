"""What the benchmarks share: running a program, and measuring its time and memory."""
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

ROOT = Path(__file__).resolve().parent.parent
SPECDIFF = ROOT / 'build' / 'specdiff'
MODELS = ROOT / 'bench' / 'models'


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str


def run(command: Sequence[object], folder: Path, codes: Sequence[int] = (0,)) -> Run:
    """Peak memory comes from GNU time, since a child forked from here would inherit this process's peak."""
    with tempfile.NamedTemporaryFile('r') as peak:
        words = [str(word) for word in command]
        start = time.perf_counter()
        done = subprocess.run(['time', '-q', '-f%M', '-o', peak.name, *words], cwd=folder, capture_output=True,
                              text=True, check=False)
        seconds = time.perf_counter() - start
        if done.returncode not in codes:
            raise SystemExit(f'{" ".join(words)} exited with {done.returncode}:\n{done.stderr}{done.stdout}')
        return Run(seconds, int(peak.read()) / 1024, done.stdout)


def best(command: Sequence[object], folder: Path, codes: Sequence[int] = (0,), times: int = 3) -> Run:
    """The quickest of a few runs, which is the one least disturbed."""
    return min((run(command, folder, codes) for _ in range(times)), key=lambda each: each.seconds)
