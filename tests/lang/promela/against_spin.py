#!/usr/bin/env python3
"""Compares specdiff with Spin on seeded random programs: states, transitions, deadlocks, assertions, run-time errors,
and the verdicts of claims, accept and progress labels, with and without weak fairness and reductions.

    against_spin.py build/specdiff --programs 5000 --keep FOLDER

Spin runs without its optimisations and without reduction. Most of the time goes to compiling its verifiers, so CC=tcc
makes this several times faster. With -f, Spin also misses a fair cycle now and then, so read the counterexample of
such a disagreement before you trust either.
"""
from __future__ import annotations

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import textwrap
import threading
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

sys.dont_write_bytecode = True
from programs import Program  # noqa: E402

MAX_STATES = 20_000
SECONDS = 20  # for each command
MODEL = 'model.pml'
VIOLATIONS = ('acceptance cycle', 'accept stutter', 'non-progress cycle', 'end state in claim', 'assertion violated')


class NoAnswer(Exception):
    """Spin refuses the program, or cannot finish it."""


class RunError(Exception):
    """The program fails while it runs."""


class Disagreement(Exception):
    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(f'{kind}: {detail}')
        self.kind = kind


def run(folder: Path, *command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, capture_output=True, timeout=SECONDS, encoding='latin-1')


# ---- Spin ----

def translate(folder: Path) -> None:
    done = run(folder, 'spin', '-o1', '-o2', '-o3', '-a', MODEL)
    said = done.stdout + done.stderr
    complaints = said.count('defines local')  # of a claim; they count in the exit code, but the verifier is made
    if done.returncode != complaints or re.search(r'\bError\b(?!: dubious use)', said):
        raise NoAnswer('refused by Spin')


def compile_verifier(folder: Path, *options: str) -> None:
    compiler = os.environ.get('CC', 'cc')
    if run(folder, compiler, '-w', '-DNOREDUCE', '-DNFAIR=4', *options, '-o', 'pan', 'pan.c').returncode:
        raise NoAnswer('refused by Spin')


def search(folder: Path, expected: tuple[str, ...], *options: str) -> tuple[list[str], str]:
    """The verifier's error messages, and all that it printed."""
    lines = []
    with subprocess.Popen(('./pan', '-n', '-w16', f'-m{MAX_STATES}', *options), cwd=folder, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, encoding='latin-1') as pan:
        assert pan.stdout
        timer = threading.Timer(SECONDS / 20, pan.kill)  # it never leaves a d_step that loops
        timer.start()
        for line in pan.stdout:
            if line.startswith('Depth=') or 'max search depth too small' in line:
                pan.kill()
            lines.append(line)
        timer.cancel()
    report = ''.join(lines)
    if pan.returncode == -signal.SIGKILL or 'max search depth too small' in report:
        raise NoAnswer('too large or endless')
    if report.startswith('error: proctype'):
        raise NoAnswer('refused by Spin')
    messages = re.findall(r'^pan:\d+: (.*) \(at depth', report, re.M)
    faults = [message for message in messages if 'invalid array index' in message or not message.startswith(expected)]
    if faults or 'states, stored' not in report:
        raise RunError(faults[0] if faults else f'exit code {pan.returncode}')
    return messages, report


def spin_space(folder: Path) -> tuple[tuple[int, int], bool, bool]:
    """States and transitions; whether there is a deadlock; whether an assertion fails."""
    compile_verifier(folder, '-DNOCLAIM', '-DSAFETY', f'-DFREQ={MAX_STATES}')
    messages, report = search(folder, ('invalid end state', 'assertion violated'), '-c0')
    stored, matched = (int(float(count)) for count in re.findall(r'(\S+) states, (?:stored|matched)', report))
    return ((stored, stored + matched - 1), any(message.startswith('invalid end') for message in messages),
            any(message.startswith('assertion') for message in messages))


def mute_assertions(folder: Path) -> list[str]:
    """Lets the processes' assertions pass, but not the claims', and returns the claims' names."""
    moves = folder / 'pan.m'
    parts = re.split(r'(?=/\* (?:PROC|CLAIM) )', moves.read_text())
    moves.write_text(''.join(part.replace('spin_assert(', 'spin_assert(1 || ') if part.startswith('/* PROC') else part
                             for part in parts))
    return [part.split()[2] for part in parts if part.startswith('/* CLAIM')]


def spin_verdicts(folder: Path, text: str) -> Iterator[tuple[list[str], bool]]:
    """Questions as options of `specdiff check`, and whether Spin finds a violation."""
    claims = mute_assertions(folder)
    questions = {'-DCLAIMS': [(['--assertion', name], ['-a'] + ['-N', name] * (len(claims) > 1)) for name in claims],
                 '-DNOCLAIM': [(['--acceptance'], ['-a'])] * ('accept' in text.split('never')[0]),
                 '-DNP': [(['--progress'], ['-l'])] * ('progress' in text)}
    for build, asked in questions.items():
        if asked:
            compile_verifier(folder, build, f'-DFREQ={10 * MAX_STATES}')
        for ours, theirs in asked:
            yield ours, bool(search(folder, VIOLATIONS, '-E', *theirs)[0])
            if 'provided' not in text:  # Spin owes a turn for ever to a process that its clause holds back
                yield [*ours, '--fair', 'weak'], bool(search(folder, VIOLATIONS, '-E', '-f', *theirs)[0])


# ---- Comparing ----

def ask(specdiff: str, folder: Path, *words: str) -> subprocess.CompletedProcess[str]:
    return run(folder, specdiff, *words, MODEL, '--json', '--threads', '1', '--max-states', str(50 * MAX_STATES))


def stops(specdiff: str, folder: Path, question: list[str]) -> bool:
    """Whether the counterexample is a run that stops. That is always fair, but with -f Spin overlooks some."""
    done = ask(specdiff, folder, 'check', *question)
    return done.returncode == 1 and json.loads(done.stdout)['results'][0]['loop'] is None


def expect(specdiff: str, folder: Path, code: int, command: str, *options: str) -> str:
    kind = ' '.join(word for word in (command, *options) if not word[-1].isdigit())
    try:
        done = ask(specdiff, folder, command, *options)
    except subprocess.TimeoutExpired:
        raise Disagreement(f'{kind} takes too long', f'over {SECONDS} seconds') from None
    if done.returncode != code:
        detail = ' '.join([*options, done.stderr.partition('\n')[0]])
        raise Disagreement(f'{kind} exits with {done.returncode}, not {code}', detail)
    return done.stdout


def compare(specdiff: str, text: str, tally: Counter[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / MODEL).write_text(text)
        try:
            translate(folder)
            size, deadlocks, fails = spin_space(folder)
            ours = json.loads(expect(specdiff, folder, 0, 'gen'))
            if (ours['states'], ours['transitions']) != size:
                raise Disagreement('size', f'{ours["states"]} states and {ours["transitions"]} transitions, not {size}')
            tally.update({'with equal counts': 1, 'states': size[0]})
            was_violated = False  # without fairness, which is asked first
            for question, is_violated in chain([(['--deadlock'], deadlocks), (['--asserts'], fails)],
                                               spin_verdicts(folder, text)):
                if '--fair' in question and is_violated != was_violated:
                    if is_violated or stops(specdiff, folder, question):  # fairness can add no violation
                        tally['verdicts of Spin with -f that cannot be right'] += 1
                        continue
                was_violated = is_violated
                for reduction in (), ('--por',), ('--reduce-variables',):
                    expect(specdiff, folder, int(is_violated), 'check', *question, *reduction)
                tally['equal verdicts'] += 1
        except RunError:
            expect(specdiff, folder, 2, 'gen')
            tally['with a run-time error in both'] += 1
        except NoAnswer as reason:
            tally[str(reason)] += 1
        except subprocess.TimeoutExpired:
            tally['too large or endless'] += 1


def disagreement(specdiff: str, text: str, tally: Counter[str]) -> Disagreement | None:
    try:
        compare(specdiff, text, tally)
    except Disagreement as found:
        return found
    return None


# ---- Shrinking ----

def smaller(lines: list[str], at: int) -> Iterator[list[str]]:
    """The program without the construct that starts at a line, with a part of it in its place, or with a `skip`."""
    depths = [len(line) - len(line.lstrip()) for line in lines]
    end = at + 1
    while end < len(lines) and (depths[end] > depths[at] or
                                (depths[end] == depths[at] and re.match(r' *(}|fi\b|od\b)', lines[end]))):
        end += 1
    yield lines[:at] + lines[end:]
    if not depths[at]:
        return
    inside = '\n'.join(lines[at + 1:end - 1]) + '\n'
    for part in re.split(rf'^ {{{depths[at]}}}(?:  ::|}} unless {{)\n', inside, flags=re.M):
        if part.strip():
            yield lines[:at] + textwrap.indent(textwrap.dedent(part), ' ' * depths[at]).splitlines() + lines[end:]
    if lines[at].strip() != 'skip':
        yield [*lines[:at], ' ' * depths[at] + 'skip', *lines[end:]]


def shrink(specdiff: str, text: str, kind: str) -> str:
    lines, before = text.splitlines(), None
    while lines != before:
        before, at = lines, 0
        while at < len(lines):
            for candidate in smaller(lines, at):
                found = disagreement(specdiff, '\n'.join(candidate) + '\n', Counter())
                if found and found.kind == kind:
                    lines = candidate
                    break
            else:
                at += 1
    return '\n'.join(lines) + '\n'


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument('specdiff', type=lambda path: str(Path(path).resolve()))
    parser.add_argument('--programs', type=int, default=10, help='how many')
    parser.add_argument('--first', type=int, default=0, help='the first seed')
    parser.add_argument('--keep', type=Path, help='a folder for the programs that disagree, after shrinking them')
    arguments = parser.parse_args()
    tally: Counter[str] = Counter()
    for seed in range(arguments.first, arguments.first + arguments.programs):
        text = Program(seed).text()
        if found := disagreement(arguments.specdiff, text, tally):
            tally['disagreements'] += 1
            print(f'seed {seed}: {found}'.strip(), flush=True)
            if arguments.keep:
                arguments.keep.mkdir(exist_ok=True)
                (arguments.keep / f'{seed}.pml').write_text(shrink(arguments.specdiff, text, found.kind))
    print(f'{arguments.programs:,} programs:', ', '.join(f'{count:,} {what}' for what, count in tally.items()))
    return int(tally['disagreements'] > 0 or not tally['with equal counts'])


if __name__ == '__main__':
    sys.exit(main())
