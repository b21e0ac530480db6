"""The tables by which the studies compared techniques."""
from statistics import mean

from searches import print_header, print_row, rank
from study.results import Result, Results, Row
from study.subjects import PROGRAMS, PROPERTIES, TECHNIQUES

RESOLUTION = 0.05  # seconds; shorter runs mostly measure the start of a process, so they tie


def techniques_of(results: Results) -> list[str]:
    return [name for name in TECHNIQUES if any(name in row for row in results.rows.values())]


def tasks_of(results: Results) -> list[tuple[str, str]]:
    measured = {case[:2] for case in results.rows}
    return [(program, kind) for program in PROGRAMS for kind in PROPERTIES if (program, kind) in measured]


def largest(series: dict[int, Result]) -> str:
    if not series:
        return ''
    size = max((size for size, result in series.items() if result.solved), default=None)
    return f'{size or ""}?' if any(each.outcome == 'inconclusive' for each in series.values()) else str(size or '-')


def print_largest(results: Results) -> None:
    techniques = techniques_of(results)
    for kind in PROPERTIES:
        print_header(f'Largest size solved: {kind}', [f'`{name}`' for name in techniques])
        for program in (program for program, own in tasks_of(results) if own == kind):
            print_row([program, *(largest(results.series(program, kind, name)) for name in techniques)])
    print('\nA ? marks a series with inconclusive answers, and - one that failed at once. A cell is empty where the '
          'technique\ncannot take the property.')


def place(technique: str, row: Row) -> float:
    """Those with no verdict tie for last."""
    costs = {name: max(result.seconds, RESOLUTION) if result.solved else float('inf') for name, result in row.items()}
    return rank(costs[technique], list(costs.values()))


def print_rates(results: Results) -> None:
    for kind in PROPERTIES:
        rows = [row for case, row in results.rows.items() if case.kind == kind]
        own = {name: [row for row in rows if name in row] for name in techniques_of(results)}
        ranks = {name: mean(place(name, row) for row in own[name]) for name in own if own[name]}
        print_header(f'Technique: {kind}', ['cases', 'solved', 'failed', 'spurious', 'mean rank'])
        for name in sorted(ranks, key=ranks.__getitem__):
            all_runs = [row[name] for row in own[name]]
            solved, failed = sum(run.solved for run in all_runs), sum(run.failed for run in all_runs)
            shares = (count / len(all_runs) for count in (solved, failed, len(all_runs) - solved - failed))
            print_row([f'`{name}`', str(len(all_runs)), *(f'{share:.0%}' for share in shares), f'{ranks[name]:.1f}'])
    print('\nA case is a program, a property and a size. The techniques that can take it are ranked by time. Those '
          f'under\n{RESOLUTION} s tie, as do those with no verdict. A spurious result is an inconclusive one.')
