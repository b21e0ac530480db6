"""The raw measurements, and their file."""
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

# `skipped` is a size after the series' first failure. `wrong` and `error` are faults, which fail the benchmark.
Outcome = Literal['solved', 'inconclusive', 'time', 'memory', 'too large', 'skipped', 'wrong', 'error']


class Case(NamedTuple):
    program: str
    kind: str  # of property
    size: int


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    seconds: float  # of processor time
    detail: str = ''  # of a fault

    @property
    def solved(self) -> bool:
        return self.outcome == 'solved'

    @property
    def failed(self) -> bool:
        return self.outcome not in ('solved', 'inconclusive')


@dataclass(frozen=True)
class Probe:
    """What a glance at a program of one size shows, and the processor time that it took."""
    features: dict[str, float]
    seconds: float


Row = dict[str, Result]  # by technique; one that cannot take the property is absent


@dataclass
class Results:
    limit: float
    rows: dict[Case, Row] = field(default_factory=dict)
    probes: dict[tuple[str, int], Probe] = field(default_factory=dict)  # by program and size

    def replace(self, program: str, technique: str, measured: dict[Case, Result]) -> None:
        for case, row in self.rows.items():
            if case.program == program:
                row.pop(technique, None)
        for case, result in measured.items():
            self.rows.setdefault(case, {})[technique] = result
        self.rows = {case: row for case, row in self.rows.items() if row}

    def series(self, program: str, kind: str, technique: str) -> dict[int, Result]:
        return {case.size: row[technique] for case, row in sorted(self.rows.items())
                if case[:2] == (program, kind) and technique in row}

    def save(self, path: Path) -> None:
        runs = [{**case._asdict(), 'technique': technique, **asdict(result)}
                for case, row in sorted(self.rows.items()) for technique, result in row.items()]
        probes = [{'program': program, 'size': size, **asdict(probe)} for (program, size), probe in self.probes.items()]
        partial = path.with_suffix('.part')
        partial.write_text(json.dumps({'limit': self.limit, 'runs': runs, 'probes': probes}, indent=1))
        partial.replace(path)


def load(path: Path) -> Results:
    saved = json.loads(path.read_text())
    results = Results(saved['limit'])
    for run in saved['runs']:
        row = results.rows.setdefault(Case(run['program'], run['kind'], run['size']), {})
        row[run['technique']] = Result(run['outcome'], run['seconds'], run['detail'])
    for probe in saved['probes']:
        results.probes[probe['program'], probe['size']] = Probe(probe['features'], probe['seconds'])
    return results
