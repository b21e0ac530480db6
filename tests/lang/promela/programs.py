#!/usr/bin/env python3
"""Seeded random Promela programs with small state spaces.

usage: programs.py SEED

Each program uses a random part of the language, so that rare constructs meet often. A line holds one statement or
bracket, and what a construct contains is indented, which is all that a shrinker needs to know.

The programs keep clear of these faults of Spin's verifier, which specdiff does not copy:
- It undoes a receive by sending the variable back, so a variable that cuts the message corrupts the search.
- It tries the options of an escape backwards, `else` first, and forgets them after a send that finds no receiver.
- It ranks nested escapes wrongly where the inner `unless` begins an option or a block.
- It can take a d_step that starts with a choice for the receiver of a rendezvous.
- A sorted send compares its values before it cuts them to their fields.
"""
from __future__ import annotations

import random
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar

FEATURES = '''array record mtype wide hidden macro inline newline print declaration else goto marks timeout unless
    provided for select atomic d_step block buffer rendezvous channel_value local_channel run remote fault
    claim'''.split()
SKIPS = ('skip', 'skip', 'true', '(1)', '1')

Lines = list[str]
T = TypeVar('T')


def indented(lines: Lines) -> Lines:
    return ['  ' + line for line in lines]


@dataclass(frozen=True)
class Context:
    """Where a statement stands."""
    depth: int
    variables: list[str]
    labels: list[str] = field(default_factory=list)  # of the process, or of the inline or d_step that holds it
    in_loop: bool = False
    in_atomic: bool = False
    in_d_step: bool = False
    in_inline: bool = False
    in_unless: bool = False


class Program:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        density = self.pick(0.15, 0.3, 0.5)
        self.features = {name for name in FEATURES if self.chance(density)}
        self.features |= {name for name in ('atomic', 'else', 'claim') if self.chance(0.3)}
        self.names = 0
        self.globals = ['x', 'y']
        self.buffers: list[tuple[str, int]] = []  # with their numbers of fields
        self.rendezvous: list[tuple[str, int]] = []
        self.inlines: list[tuple[str, bool]] = []  # and whether each returns a value
        self.places: list[str] = []  # remote references, as conditions
        self.runnable = False

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, *choices: T) -> T:
        return self.random.choice(choices)

    def has(self, feature: str, probability: float = 1) -> bool:
        return feature in self.features and self.chance(probability)

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f'{prefix}{self.names}'

    # ---- Expressions ----

    def constant(self) -> str:
        if self.has('mtype', 0.3):
            return self.pick('red', 'green', 'up', 'down')
        return 'N' if self.has('macro', 0.2) else self.pick('0', '1', '1', '2', 'true', 'false')

    def variable(self, c: Context) -> str:
        name = self.pick(*c.variables)
        index = self.pick('0', '1', 'x & 1', 'y != 0')
        return name.replace('#', 'x' if self.has('fault', 0.1) else index)

    def value(self, c: Context, depth: int = 1) -> str:
        """One of a few numbers, whatever the variables hold."""
        if not depth or self.chance(0.6):
            return self.constant() if self.chance(0.55) else self.variable(c)
        a, b = self.value(c, depth - 1), self.value(c, depth - 1)
        if self.has('timeout', 0.05):
            return 'timeout'
        if self.has('wide', 0.4):
            return self.pick('-1', '256', '257', '65535', "'a'", f'~{a}', f'({a} & 1) << 8', f'({a} - {b}) % 2')
        if self.has('fault', 0.1):
            return f'2 / {a}'
        return self.pick(f'({a} + 1) % 3', f'({a} * {b} + 1) % 3', f'{a} & {b}', f'({a} ^ {b} | 1) % 3', f'{a} >> 1',
                         f'{a} / 2', f'(!{a})', f'({self.condition(c, 0)} -> {a} : {b})')

    def condition(self, c: Context, depth: int = 1) -> str:
        if depth and self.chance(0.25):
            a, b = self.condition(c, depth - 1), self.condition(c, depth - 1)
            return self.pick(f'{a} && {b}', f'{a} || {b}', f'!({a})', f'({a})')
        if self.buffers and self.chance(0.2):
            name, fields = self.random.choice(self.buffers)
            return self.pick(f'len({name}) {self.pick("<", "==", ">")} 1',
                             f'{name}{self.pick("?", "??")}[{self.pattern(c, fields)}]')
        if self.places and self.chance(0.25):
            return self.pick(*self.places)
        if self.has('channel_value', 0.1) and len(self.buffers) > 1:
            return f'{self.buffers[0][0]} == {self.buffers[-1][0]}'
        if self.has('run', 0.1) and not self.has('claim'):  # Spin counts a claim as a process
            return f'_nr_pr {self.pick("==", "<", ">")} {self.pick("1", "2", "3")}'
        return f'{self.variable(c)} {self.pick("==", "!=", "!=", "<", "<=", "<=", ">", ">=")} {self.value(c, 0)}'

    def pattern(self, c: Context, fields: int) -> str:
        targets = ['got[z & 1]'] * self.has('array') + ['x'] * (not self.has('wide')) + ['z', 'last']
        return ','.join(self.pick(target, target, target, '_', self.constant(), f'eval({self.value(c)})')
                        for target in self.random.sample(targets, fields))

    # ---- Simple statements ----

    def assignment(self, c: Context) -> str:
        target = self.variable(c)
        if self.has('macro', 0.2):
            return f'SET({target}, {self.value(c)})'
        if self.has('hidden', 0.2):
            return self.pick(f'_ = {self.value(c)}', f'd_step {{ h = {self.value(c)}; {target} = h }}')
        return self.pick('b++', 'b--') if self.chance(0.1) else f'{target} = {self.value(c)}'

    def communication(self, c: Context) -> str:
        is_buffer = not self.rendezvous or (bool(self.buffers) and self.chance(0.5))
        name, fields = self.random.choice(self.buffers if is_buffer else self.rendezvous)
        if self.chance(0.5):
            values = [self.value(c) for _ in range(fields)]
            message = f'{self.constant()}({values[1]})' if fields == 2 and self.chance(0.2) else ','.join(values)
            if self.chance(0.25):
                return f'{name}!!{",".join(f"({value}) & 1" for value in values)}'
            return f'{name}!{message}'
        operator, pattern = self.pick('?', '?', '?', '??'), self.pattern(c, fields)
        if self.chance(0.15):
            return f'{self.pick("empty", "nempty", "full", "nfull")}({name})'
        return f'{name}{operator}<{pattern}>' if is_buffer and self.chance(0.15) else f'{name}{operator}{pattern}'

    def passing(self, c: Context) -> str:
        """Channels and records as values."""
        choices = ['any = q0', 'any = qs[y & 1]', 'post!qs[1]', 'post!any', 'post?any'] * self.has('channel_value')
        choices += ['any = own', 'post!own'] * (self.has('channel_value') and ('own', 1) in self.buffers)
        choices += ['records!r', 'records?r', 'records?x,z,last,b'] * self.has('record')
        return self.pick(*choices or ['skip'])

    def declaration(self, c: Context) -> str:
        name, kind = self.fresh('v'), self.pick('byte', 'bit', 'short')
        if self.has('record', 0.2):
            c.variables.append(f'{name}.f')
            return f'Inner {name}'
        is_array = self.has('array', 0.3)
        text = f'{kind} {name}{"[2]" * is_array}' + f' = {self.value(c)}' * self.chance(0.6)
        c.variables.append(name + '[#]' * is_array)
        return text + f', {self.fresh("v")}' * self.chance(0.2)

    def call(self, c: Context) -> str:
        name, returns = self.random.choice(self.inlines)
        result = f'{self.pick("x", "y")} = ' * returns
        return f'{result}{name}({self.pick("x", "y", "b")}, {self.pick("1", "y", "1 - b")})'

    def start(self, c: Context) -> str:
        run = f'run Q({self.value(c)}{", q0" * self.has("buffer")}{", plain" * self.has("record")})'
        return f'{self.variable(c)} = {run}' if self.chance(0.2) else run

    def selection(self, c: Context) -> str:
        low, high = self.pick(('0', '1'), ('1', '2'), ('1', '1'), ('0', '(2)'), ('x & 1', '2'), ('1', 'y & 1'))
        return f'select ({self.pick("x", "y", *[v for v in c.variables if v.isalnum()])} : {low} .. {high})'

    def simple(self, c: Context, is_first: bool) -> str:
        may_block = is_first or not c.in_d_step or self.has('fault', 0.2)
        channels = bool(self.buffers or self.rendezvous) and may_block and not (c.in_d_step and self.rendezvous)
        kinds: list[tuple[float, Callable[[], str]]] = [
            (5, lambda: self.assignment(c)),
            (1.5, lambda: self.pick(*SKIPS)),
            ((2 if is_first else 0.4) * may_block, lambda: self.condition(c)),
            (0.1 * may_block, lambda: 'false'),
            (0.4, lambda: f'assert({self.condition(c)})'),
            (2 * self.has('print'), lambda: self.pick('printf("a\\n")', f'printf("%d", {self.value(c)})', 'printm(x)')),
            (1 * self.has('timeout') * may_block, lambda: self.pick('timeout', 'timeout', 'timeout && x', '!timeout')),
            (2 * self.has('declaration'), lambda: self.declaration(c)),
            (6 * channels, lambda: self.communication(c)),
            (2 * (channels and bool({'channel_value', 'record'} & self.features)), lambda: self.passing(c)),
            (2 * bool(self.inlines), lambda: self.call(c)),
            (1 * self.has('select'), lambda: self.selection(c)),
            (2 * (self.runnable and not c.in_loop and not c.in_d_step and not self.has('goto')), lambda: self.start(c)),
            (0.5 * (self.runnable and not c.in_d_step and not self.has('claim')),
             lambda: f'atomic {{ _nr_pr < 4 -> {self.start(c)} }}'),
        ]
        return self.random.choices(kinds, [weight for weight, _ in kinds])[0][1]()

    # ---- Compound statements ----

    def options(self, c: Context, is_first: bool, is_loop: bool) -> Lines:
        inner = replace(c, in_loop=c.in_loop or is_loop)
        options = [self.sequence(inner) for _ in range(self.pick(1, 2, 2, 2, 3))]
        if self.has('else', 0.2 if is_first else 0.7) or (c.in_d_step and self.chance(0.9)):
            rest = self.sequence(inner, is_guarded=True) if self.chance(0.7) else []
            options.insert(self.random.randint(0, len(options)), ['else ->' if rest else 'else', *rest])
        if is_loop and self.chance(0.5):
            options.append([f'{self.condition(c)} ->'] * self.chance(0.5) + ['break'])
        if is_loop:  # Spin refuses a skip that loops to itself
            options = [['b++'] if option[-1] in SKIPS and len(option) <= 2 else option for option in options]
        lines = [line for option in options for line in indented(['::', *indented(option)])]
        return ['do', *lines, 'od'] if is_loop else ['if', *lines, 'fi']

    def counted_loop(self, c: Context) -> Lines:
        counter = self.pick('x', 'y') if not c.in_atomic and self.chance(0.3) else f'i{c.depth}'
        ranges = [': 0 .. 1', ': 1 .. 2', ': 1 .. (y & 1)'] + ['in a'] * self.has('array')
        head = f'for ({counter} {self.pick(*ranges)})'
        if self.has('record', 0.3) and self.buffers:
            head = 'for (r in records)'
        return self.braced(head, replace(c, in_loop=True))

    def braced(self, head: str, c: Context) -> Lines:
        inner = replace(c, variables=list(c.variables))
        return [f'{head} {{'.strip(), *indented(self.sequence(inner, is_block=True)), '}']

    def deterministic(self, c: Context) -> Lines:
        head, *rest = self.braced('d_step', replace(c, labels=[], in_loop=False, in_atomic=True, in_d_step=True))
        return [head, *[f'  {self.condition(c)} ->'] * bool(self.rendezvous), *rest]

    def escaped(self, c: Context) -> Lines:
        first = self.simple(replace(c, variables=list(c.variables)), True)
        guard = self.pick([f'{first};'], [f'{self.condition(c)} ->'],
                          ['if', f'  :: {self.condition(c)}', f'  :: {self.condition(c)} -> b++', 'fi;'])
        body = self.braced('', replace(c, in_unless=True))
        return [*body[:-1], '} unless {', *indented(guard + self.sequence(c, is_guarded=True)), '}']

    def statement(self, c: Context, is_first: bool) -> Lines:
        if c.depth <= 0 or self.chance(0.55):
            return [self.simple(c, is_first)]
        c = replace(c, depth=c.depth - 1)
        kinds: list[tuple[float, Callable[[], Lines]]] = [
            (3, lambda: self.options(c, is_first, False)),
            (0.1 if c.in_atomic else 2, lambda: self.options(c, is_first, True)),
            (3 * self.has('atomic'), lambda: self.braced('atomic', replace(c, in_atomic=True))),
            (2 * self.has('d_step'), lambda: self.deterministic(c)),
            (1.5 * self.has('block'), lambda: self.braced('', c)),
            (1.5 * (self.has('for') and not c.in_inline), lambda: self.counted_loop(c)),
            (2 * (self.has('unless') and not c.in_d_step and not (is_first and c.in_unless)), lambda: self.escaped(c)),
        ]
        return self.random.choices(kinds, [weight for weight, _ in kinds])[0][1]()

    def label(self, c: Context) -> str:
        marks = ['end'] * 2 + ['accept', 'progress'] * (not c.in_d_step)
        c.labels.append(self.fresh(self.pick(*marks) if self.has('marks', 0.6) else 'L'))
        return c.labels[-1] + ':'

    def sequence(self, c: Context, is_guarded: bool = False, is_block: bool = False, length: int = 0) -> Lines:
        c = replace(c, variables=list(c.variables))
        lines: Lines = []
        length = length or self.pick(1, 1, 2, 2, 3)
        for at in range(length):
            is_last = at == length - 1
            if self.has('goto', 0.25 if is_last and at else 0.03) and not c.in_d_step:
                statement = ['goto ?']
            elif c.in_loop and self.chance(0.15 if is_last else 0.01):
                statement = ['break']
            else:
                statement = self.statement(c, at == 0 and not is_guarded)
            is_declaration = statement[0].startswith(('byte', 'bit', 'short', 'Inner'))
            if {'goto', 'marks', 'remote'} & self.features and not is_declaration and not (is_block and at == 0):
                lines += [self.label(c)] if self.chance(0.3 if at or is_guarded else 0.1) else []
            may_omit = is_last or (self.has('newline', 0.7) and statement[-1][-1] != '>')
            lines += [*statement[:-1], statement[-1] + ('' if may_omit else self.pick(';', ';', ' ->'))]
        return lines

    def body(self, c: Context, length: int) -> Lines:
        """Gives each `goto ?` a label, once they are all known."""
        lines = self.sequence(c, is_block=c.in_inline, length=length)
        if self.has('goto', 0.3) and not c.in_inline:
            lines += [';', self.label(c)]
        for at, line in enumerate(lines):
            others = [label for label in c.labels if lines[at - 1].strip() != f'{label}:']
            lines[at] = line.replace('goto ?', f'goto {self.pick(*others)}' if others else 'skip')
        return lines

    # ---- The program ----

    def declarations(self) -> Lines:
        lines = [f'byte x{self.pick("", " = 1")}', f'{self.pick("byte", "bool", "short", "int")} y', 'bit b']
        if self.has('macro'):
            lines += ['#define N 2', '#define SET(v, e) \\', '  v = e']
        if self.has('mtype'):
            lines += ['mtype = { red, green }', self.pick('mtype = { up, down }', 'mtype { up }; mtype { down }'),
                      'mtype:side = { left, right }', 'mtype:side s = left', 'mtype m = green']
            self.globals.append('m')
        if self.has('wide'):
            lines += [f'unsigned u : {self.pick("1", "2", "9")} = 1', f'{self.pick("short", "int")} w = x - 2']
            self.globals += ['u', 'w']
        if self.has('array'):
            lines.append(f'{self.pick("byte", "bool", "bit", "short")} a[2]{self.pick("", " = 1", " = { 0, 1 }")}')
            self.globals.append('a[#]')
        if self.has('record'):
            lines += ['typedef Inner { bit f = 1 }', 'typedef Outer { byte g[2]; Inner in1; bool k }', 'Outer r',
                      'Inner plain',
                      'chan records = [2] of { Outer }']
            self.globals += ['r.g[#]', 'r.in1.f', 'plain.f']
        if self.has('hidden'):
            lines.append('hidden byte h')
        if self.has('channel_value'):
            self.features.add('buffer')
        if {'buffer', 'rendezvous', 'local_channel'} & self.features:
            lines.append('int z, last, got[2]')
            self.globals.append('z')
        if self.has('buffer'):
            lines += [f'chan q0 = [{self.pick("1", "2")}] of {{ {self.pick("byte", "bit")} }}',
                      f'chan q1 = [{self.pick("1", "2")}] of {{ byte, {self.pick("short", "bool")} }}']
            self.buffers += [('q0', 1), ('q1', 2)][:self.pick(1, 2)]
        if self.has('channel_value'):
            lines += ['chan qs[2] = [1] of { byte }', 'chan post = [1] of { chan }']
            self.buffers += [('qs[y & 1]', 1)]
        if self.has('rendezvous'):
            lines += [f'chan c0 = [0] of {{ {self.pick("byte", "bit")} }}', 'chan c1 = [0] of { byte, byte }']
            self.rendezvous += [('c0', 1), ('c1', 2)][:self.pick(1, 1, 2)]
        return lines

    def inline(self) -> Lines:
        name, returns = self.fresh('f'), self.chance(0.25)
        c = Context(1, [*self.globals, 'to'], in_inline=True, in_unless=True)
        lines = [*self.body(c, self.pick(1, 2)), *['; to = by * 2 % 3'] * self.chance(0.5)]
        lines += ['; return by'] * returns
        self.inlines.append((name, returns))
        return [f'inline {name}(to, by) {{', *indented(lines), '}']

    def process(self, head: str, name: str, parameters: list[str]) -> Lines:
        c = Context(self.pick(1, 2, 2, 3), [*self.globals, *parameters])
        shared = list(self.buffers)
        start = ['byte i0, i1, i2;'] * self.has('for')
        if self.chance(0.5):
            start.append(f'byte n{self.pick("", " = _pid", " = x + 1")};')
            c.variables.append('n')
        if self.has('local_channel', 0.6):
            start.append('chan own = [1] of { byte };')
            self.buffers.append(('own', 1))
        if self.has('channel_value'):
            start.append('chan any;\n  any = q0;')
            self.buffers.append(('any', 1))
        if parameters and self.has('buffer'):
            self.buffers.append(('given', 1))
        if name == 'init' and self.runnable:
            start.append(f'{self.start(c)};')
        repeats = self.chance(0.3)
        lines = self.body(replace(c, in_loop=repeats), self.pick(2, 3, 4))
        if repeats:
            lines = ['do', '  ::', *indented(indented(lines)), 'od']
        self.buffers = shared
        if self.has('provided', 0.5) and name != 'init':
            head += f' provided ({self.condition(Context(0, self.globals))})'
        if self.has('remote') and name != 'init':
            instance = self.pick(name, f'{name}[{self.pick("0", "1")}]')
            self.places += [f'{instance}@{label}' for label in c.labels if self.chance(0.5)]
        return [f'{head} {{', *indented(start + lines), '}']

    def formula(self, depth: int) -> str:
        if not depth:
            return f'({self.claim_condition()})'
        a, b = self.formula(depth - 1), self.formula(self.random.randrange(depth))
        return '(' + self.pick(f'[] {a}', f'<> {a}', f'[] <> {a}', f'<> [] {a}', f'! {a}',
                               *(f'{a} {op} {b}' for op in ('U', 'W', 'V', '&&', '||', '->', '<->'))) + ')'

    def claim_condition(self) -> str:
        if self.places and self.chance(0.4):
            return self.pick(*self.places)
        subject = f'len({self.buffers[0][0]})' if self.buffers and self.chance(0.2) else self.pick('x', 'y', 'b')
        return f'{subject} {self.pick("==", "!=", "<", ">=")} {self.pick("0", "1", "1", "2")}'

    def never(self) -> Lines:
        labels = [self.fresh(self.pick('S', 'S', 'accept')) for _ in range(self.pick(1, 2, 3))]
        counts = self.chance(0.5)
        lines: Lines = [f'{self.pick("bit own", "unsigned own : 2")} = {self.pick("0", "1", "x")};'] * counts
        for label in labels:
            lines += [f'{label}:', 'do']
            for _ in range(self.pick(1, 2, 3)):
                guard, other, jump = self.claim_condition(), self.claim_condition(), f'goto {self.pick(*labels)}'
                option = self.pick('true', guard, f'{guard} -> {jump}', f'{guard} -> {jump}', f'{guard}; {other}',
                                   f'{guard} -> break', f'atomic {{ {guard} -> assert({other}) }}', f'assert({guard})')
                if counts and self.chance(0.6):
                    store = f'own = {self.pick("own + 1", "x", "y + own", f"({other})")}'
                    test = f'own {self.pick("==", "!=", "<")} {self.pick("1", "2", "x")}'
                    option = self.pick(f'{guard} -> {store}', f'atomic {{ {guard} -> {store} }}', store,
                                       f'atomic {{ {store}; {test} }}', f'{test} -> {jump}', f'assert({test})')
                lines.append(f'  :: {option}')
            lines += [f'  :: else -> goto {self.pick(*labels)}'] * self.chance(0.2) + ['od;']
        return ['never {', *indented(lines), '}']

    def text(self) -> str:
        lines = self.declarations()
        for _ in range(self.pick(1, 2) * self.has('inline')):
            lines += self.inline()
        if self.has('run'):
            parameters = 'bit p' + '; chan given' * self.has('buffer') + '; Inner copy' * self.has('record')
            lines += self.process(f'proctype Q({parameters})', 'Q', ['p'] + ['copy.f'] * self.has('record'))
            self.runnable = True
        count = self.pick(2, 2, 3) if self.rendezvous else self.pick(1, 2, 2)
        for name in self.random.sample(['P', 'R', 'init'], count):
            head = name if name == 'init' else f'active {"[2] " * self.chance(0.15)}proctype {name}()'
            lines += self.process(head, name, [])
        if self.has('claim'):
            lines += self.never() if self.chance(0.35) else []
            lines += [f'ltl {{ {self.formula(self.pick(1, 1, 2))} }}' for _ in range(self.pick(1, 2))]
        return '\n'.join(lines) + '\n'


if __name__ == '__main__':
    print(Program(int(sys.argv[1])).text(), end='')
