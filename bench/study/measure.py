"""Runs a technique on a program at growing sizes, within limits on processor time and memory."""
import json
import math
import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from study.results import Case, Probe, Result
from study.subjects import ENGINES, PROPERTIES, SIZES, SPINS, Program
from timing import MODELS, SPECDIFF, run

MEMORY = 2 << 30  # bytes of address space
ONE_THREAD = ('--threads', 1, '--native', 'never')  # native code is compiled on a second core
SPIN_DEPTHS = (10**4, 10**5, 10**6, 10**7)
PROBE_STATES = 1000
PROBE_SECONDS = 60


@dataclass
class Finished:
    code: int
    seconds: float
    output: str
    errors: str

    def fault(self) -> Result:
        return Result('error', self.seconds, f'exit {self.code}: {(self.errors or self.output).strip()[:300]}')


def limited(command: Sequence[object], folder: Path, limit: float) -> Finished:
    """The time comes from wait4, since GNU time rounds to hundredths and many runs are shorter."""
    words = ['prlimit', f'--cpu={math.ceil(limit)}', f'--as={MEMORY}', '--core=0', *map(str, command)]
    output, errors = folder / 'output', folder / 'errors'
    with output.open('w') as out, errors.open('w') as err:
        child = subprocess.Popen(words, cwd=folder, stdout=out, stderr=err)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    seconds = math.inf if child.returncode == -signal.SIGKILL else usage.ru_utime + usage.ru_stime
    return Finished(child.returncode, seconds, output.read_text(), errors.read_text())


def compared(program: Program, kind: str, holds: bool, seconds: float) -> Result:
    if holds == program.holds(kind):
        return Result('solved', seconds)
    return Result('wrong', seconds, f'it says {"valid" if holds else "invalid"}, which is WRONG')


def run_engine(program: Program, case: Case, technique: str, folder: Path, limit: float) -> Result | None:
    """None if the engine cannot take the property."""
    done = limited([SPECDIFF, 'check', program.model, *program.sized(case.size), *ENGINES[technique], *ONE_THREAD,
                    *(['--deadlock'] if case.kind == 'deadlock' else program.safety), '--json'], folder, limit)
    if done.code == 2 and 'needs --engine' in done.errors:
        return None
    if done.seconds > limit:
        return Result('time', limit)
    if done.code in (0, 1):
        return compared(program, case.kind, done.code == 0, done.seconds)
    if re.search('memory bound|bound on memory|out of memory', done.output + done.errors):
        return Result('memory', done.seconds)
    return Result('inconclusive', done.seconds) if done.code == 3 else done.fault()


def run_spin(program: Program, case: Case, technique: str, folder: Path, limit: float) -> Result:
    """Making the verifier is not timed. It gets no deeper a stack than it needs, since clearing one takes time."""
    verifier = folder / f'pan{case.size}'
    if not verifier.exists():
        shutil.copytree(MODELS / 'programs', folder, dirs_exist_ok=True)
        made = run(['spin', f'-DN={case.size}', '-o3', '-a', f'{program.stem}.pml'], folder, codes=(0, 1))
        if 'too many processes' in made.output:
            return Result('too large', limit)
        run(['cc', '-O2', '-w', '-DSAFETY', '-DNOCLAIM', '-DVECTORSZ=4096', *SPINS[technique], 'pan.c', '-o', verifier],
            folder)
    for depth in SPIN_DEPTHS:
        done = limited([verifier, '-A' if case.kind == 'deadlock' else '-E', '-n', '-b', '-w18', f'-m{depth}'], folder,
                       limit)
        if 'depth limit reached' not in done.output:
            break
    if done.seconds > limit:
        return Result('time', limit)
    if re.search('out of memory|depth limit reached', done.output):
        return Result('memory', done.seconds)
    if re.search('too many processes|VECTORSZ', done.output):
        return Result('too large', limit)
    violated = re.search(r'pan:1: (invalid end state|assertion violated(?! - invalid array))', done.output)
    if violated or ('errors: 0' in done.output and 'Search not completed' not in done.output):
        return compared(program, case.kind, not violated, done.seconds)
    return done.fault()


def measure(program: Program, technique: str, limit: float) -> dict[Case, Result]:
    """A series goes on after an inconclusive answer, and stops at its first failure."""
    measured = {}
    run_one = run_spin if technique in SPINS else run_engine
    with tempfile.TemporaryDirectory() as folder:
        for kind in PROPERTIES:
            has_failed = False
            for size in SIZES:
                case = Case(program.name, kind, size)
                result = (Result('skipped', limit) if has_failed else
                          run_one(program, case, technique, Path(folder), limit))
                if result is None:
                    break
                measured[case] = result
                has_failed = result.failed
    return measured


def probe(program: Program, size: int) -> Probe:
    """The initial state gives the numbers of components and variables, and the first states give the rest."""
    with tempfile.TemporaryDirectory() as folder:
        runs = [limited([SPECDIFF, *words, program.model, *program.sized(size), *ONE_THREAD, '--json'], Path(folder),
                        PROBE_SECONDS)
                for words in (('diff', '--max-states', 1, program.model), ('stats', '--max-states', PROBE_STATES))]
    for done in runs:
        if done.code not in (0, 3):
            raise SystemExit(f'{program.name} {size}: {done.fault().detail}')
    slots, stats = json.loads(runs[0].output)['old']['initial_values'], json.loads(runs[1].output)
    components = sum(name.startswith('@') for name in slots)
    features = {'components': components, 'variables': len(slots) - components, 'states': stats['states'],
                'labels': stats['labels'], 'branching': stats['mean_degree'], 'levels': stats['levels'],
                'diamonds': stats['diamonds'] / max(stats['forks'], 1), 'complete': float(stats['complete'])}
    return Probe(features, runs[1].seconds)  # a program that has loaded the model knows its slots for nothing
