"""What is compared: the programs, their properties and sizes, and the techniques."""
from dataclasses import dataclass
from pathlib import Path

from timing import ROOT

SIZES = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256)
PROPERTIES = ('deadlock', 'safety')

# The options of `specdiff check`, and those of the compiler for Spin's verifier.
ENGINES = {
    'explicit': ('--engine', 'explicit'),
    'explicit-por': ('--engine', 'explicit', '--por'),
    **{name: ('--engine', name) for name in ('stream', 'symbolic', 'inequalities', 'flow', 'auto')},
}
SPINS = {'spin': ('-DNOREDUCE',), 'spin-por': ()}
TECHNIQUES = (*ENGINES, *SPINS)


@dataclass(frozen=True)
class Program:
    name: str
    safety: tuple[str, str]  # a property of its own, which holds; its Promela version asserts the same
    deadlocks: bool = False
    family: str = ''  # of programs so alike that a prediction must leave them out together

    @property
    def model(self) -> Path:
        return ROOT / 'examples' / ('chiron' if self.family == 'chiron' else 'programs') / f'{self.stem}.csp'

    @property
    def stem(self) -> str:
        return self.name.removeprefix('chiron-')

    def sized(self, size: int) -> list[object]:
        return ['-D', f'{"ARTISTS" if self.family == "chiron" else "N"}={size}']

    def holds(self, kind: str) -> bool:
        return kind != 'deadlock' or not self.deadlocks


CLASH = ('--never', 'clash')
PROGRAMS = {program.name: program for program in (
    Program('cyclic', ('--ltl', '[](start.0 -> X (finish.0 R !start.0))')),
    Program('divide-and-conquer', ('--never', 'solved && busy > 0')),
    Program('dining-standard', CLASH, deadlocks=True, family='dining'),
    Program('dining-dictionary', CLASH, family='dining'),
    Program('dining-manager', CLASH, family='dining'),
    Program('dining-host', CLASH, family='dining'),
    Program('gas-station', ('--never', 'crowded')),
    Program('hartstone', ('--ltl', '[](start.0 -> (store.0 R !report))')),
    Program('memory', ('--never', 'shared')),
    Program('ring', CLASH),
    Program('readers-writers', CLASH),
    Program('chiron-single', ('--assertion', '4'), deadlocks=True, family='chiron'),
    Program('chiron-split', ('--assertion', '4'), deadlocks=True, family='chiron'),
)}
