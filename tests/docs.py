#!/usr/bin/env python3
"""Runs the ```console blocks of the manual: `$ ` starts a command, the rest is its output, and `...` is any lines.
Also checks that each link names a file that exists, and that its #fragment names a heading there.

usage: docs.py PROGRAM [PAGE]...      The commands of one page share a folder, which has examples/ in it.
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def commands(page):
    for block in re.findall(r'^```console\n(.*?)^```', page.read_text(encoding='utf-8'), re.M | re.S):
        for command, shown in re.findall(r'^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)', block, re.M):
            yield command, shown


def matches(shown, printed):
    lines = [line.rstrip() for line in shown.rstrip('\n').splitlines()]
    pattern = ''.join(r'(?:.*\n)*?' if line.strip() == '...' else re.escape(line) + r'\n' for line in lines)
    return re.fullmatch(pattern, ''.join(line.rstrip() + '\n' for line in printed.rstrip('\n').splitlines()))


def unfenced(page):
    return re.sub(r'^```.*?^```', '', page.read_text(encoding='utf-8'), flags=re.M | re.S)


def fragments(page):
    """The names that GitHub gives the page's headings. A repeated one gets -1, -2 and so on."""
    headings = re.findall(r'^#+ +(.*?) *$', unfenced(page), re.M)
    names = [re.sub(r'[^\w -]', '', heading.lower()).replace(' ', '-') for heading in headings]
    return {f'{name}-{names[:i].count(name)}' if name in names[:i] else name for i, name in enumerate(names)}


def broken_links(page):
    """Yields what is wrong with each link to a missing file or heading. A link with a colon is a URL."""
    for path, fragment in re.findall(r'\]\(([^)#:]*)(?:#([^)]*))?\)', re.sub(r'`[^`\n]*`', '', unfenced(page))):
        target = page.parent / path if path else page
        if not target.exists():
            yield f'there is no {path}'
        elif fragment and (target.suffix != '.md' or fragment not in fragments(target)):
            yield f'there is no heading #{fragment} in {target.name}'


def check(page, program):
    """Yields, for each command, None or what went wrong."""
    env = os.environ | {'PATH': f'{program.parent}:{os.environ["PATH"]}'}
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / 'examples', Path(folder) / 'examples')
        status = 0
        for command, shown in commands(page):
            run = subprocess.run(['bash', '-c', f'(exit {status}); {command}'], cwd=folder, env=env, timeout=300,
                                 stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
            status = run.returncode
            good = matches(shown, run.stdout) and (0 <= status < 4 and status != 2 or 'error' in shown)
            yield None if good else f'$ {command}\nexited {status}; the page shows\n{shown}but it printed\n{run.stdout}'
    yield from broken_links(page)


def main():
    program, *named = (Path(word).resolve() for word in sys.argv[1:])
    pages = named or [ROOT / 'README.md', *sorted(ROOT.glob('docs/*.md')), *sorted(ROOT.glob('examples/**/*.md'))]
    outcomes = [(page, fault) for page in pages for fault in check(page, program)]
    faults = [f'{page}: {fault}' for page, fault in outcomes if fault]
    print(*faults, f'{len(outcomes) - len(faults)} passed, {len(faults)} failed', sep='\n')
    return 1 if faults else 0


if __name__ == '__main__':
    sys.exit(main())
