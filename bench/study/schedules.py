"""Whether choosing an engine by prediction beats taking turns. All but `auto` are computed from the single runs.

A schedule has the limit for all its engines together, so an engine that times out leaves nothing for the next.
"""
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import permutations

from searches import print_header, print_row
from study.prediction import Prediction, Predictions, family_of
from study.results import Case, Results, Row
from study.subjects import ENGINES
from study.tables import techniques_of

Times = dict[Case, float]  # until the verdict; infinite if none comes
PREDICTED, TURNS, FIXED, AUTO = 'predicted order', 'ideal round robin', 'best fixed order', '`auto`, as measured'


def in_order(order: Iterable[str], row: Row) -> float:
    spent = 0.0
    for run in (row[name] for name in order if name in row):
        spent += run.seconds
        if run.solved:
            return spent
    return math.inf


def in_turns(engines: Sequence[str], row: Row) -> float:
    """Equal shares, and switching costs nothing. An engine that has given up takes no more turns."""
    runs = [row[name] for name in engines if name in row]
    first = min((run.seconds for run in runs if run.solved), default=math.inf)
    return sum(min(run.seconds, first) for run in runs) if first < math.inf else first


def cost_of_verdict(guess: Prediction, limit: float) -> float:
    """Expected time over the chance of a verdict. Sorting by that gives the least expected time (Smith's rule)."""
    chance = (1 - guess.failure) * (1 - guess.inconclusive)
    return (guess.failure * limit + (1 - guess.failure) * guess.seconds) / chance if chance else math.inf


def score(times: Iterable[float], limit: float) -> tuple[int, float]:
    """The cases solved, and the total time, in which an unsolved case counts as the limit."""
    capped = [(time <= limit, min(time, limit)) for time in times]
    return sum(solved for solved, _ in capped), sum(time for _, time in capped)


def merit(times: Times, cases: Iterable[Case], limit: float) -> tuple[int, float]:
    solved, seconds = score((times[case] for case in cases), limit)
    return solved, -seconds


def fixed_orders(rows: dict[Case, Row], engines: Sequence[str], limit: float) -> tuple[Times, Sequence[str]]:
    """Each family runs the order that is best on the others. Also gives the best order on all."""
    by_order = {order: {case: in_order(order, row) for case, row in rows.items()}
                for order in permutations(engines)}

    def best(cases: Sequence[Case]) -> tuple[str, ...]:
        return max(by_order, key=lambda order: merit(by_order[order], cases, limit))

    chosen = {family: best([case for case in rows if family_of(case) != family])
              for family in {family_of(case) for case in rows}}
    return {case: by_order[chosen[family_of(case)]][case] for case in rows}, best(list(rows))


def print_conclusion(schedules: dict[str, Times], limit: float) -> None:
    cases = list(schedules[PREDICTED])
    families = [[case for case in cases if family_of(case) == family] for family in set(map(family_of, cases))]
    beaten = {}
    print()
    for rival in (name for name in (AUTO, TURNS, FIXED) if name in schedules):
        ours, theirs = (merit(schedules[name], cases, limit) for name in (PREDICTED, rival))
        leads = [merit(schedules[PREDICTED], own, limit)[0] - merit(schedules[rival], own, limit)[0]
                 for own in families]
        beaten[rival] = ours > theirs
        print(f'- Against {rival}: the predicted order solves {ours[0]} cases to {theirs[0]}, in '
              f'{ours[1] / theirs[1]:.2f} times the time. It solves more in {sum(lead > 0 for lead in leads)} '
              f'of {len(families)} families, and fewer in {sum(lead < 0 for lead in leads)}.')
    beats_turns = beaten[TURNS] and beaten.get(AUTO, True)
    print(f'\nOn programs left out of the fit, prediction {"beats" if beats_turns else "does not beat"} taking turns, '
          f'and {"beats" if beaten[FIXED] else "does not beat"} a fixed order.')


def print_schedules(results: Results, left_out: Predictions) -> None:
    limit = results.limit
    engines = [name for name in techniques_of(results) if name in ENGINES and name != 'auto']
    if len(engines) < 2:
        return
    start = min(run.seconds for row in results.rows.values() for name, run in row.items() if name in ENGINES)
    rows = {case: {name: run if run.failed else replace(run, seconds=run.seconds - start)
                   for name, run in row.items() if name in ENGINES} for case, row in results.rows.items()}
    predicted = {case: in_order(sorted(engines, key=lambda name: cost_of_verdict(left_out[case][name], limit)), row)
                 for case, row in rows.items()}
    fixed, best_order = fixed_orders(rows, engines, limit)
    schedules = {
        PREDICTED: {case: time + max(results.probes[case.program, case.size].seconds - start, 0)
                    for case, time in predicted.items()},
        f'{PREDICTED}, if features were free': predicted,
        **({AUTO: {case: in_order(['auto'], row) for case, row in rows.items()}}
           if all('auto' in row for row in rows.values()) else {}),
        TURNS: {case: in_turns(engines, row) for case, row in rows.items()},
        FIXED: fixed,
        'the best engine for each case': {case: min(in_order([name], row) for name in engines)
                                          for case, row in rows.items()},
    }
    print_header(f'Schedule, over {len(rows)} cases', ['solved', 'total seconds'])
    for name, times in schedules.items():
        solved, seconds = score(times.values(), limit)
        print_row([name, str(solved), f'{seconds:.1f}'])
    print(f'\nA schedule has {limit:g} s for a case, and an unsolved case counts as that. Times leave out the '
          f'{1000 * start:.0f} ms of the quickest\nrun, since a schedule would start only one process. The predicted '
          'and the fixed order are chosen without the family\nthat they run on. On all programs the best fixed '
          f'order is: {", ".join(best_order)}.')
    print_conclusion(schedules, limit)
