"""Time against size as SVG, on logarithmic axes, with a panel for each program and property."""
import math

from study.results import Result, Results
from study.subjects import SIZES
from study.tables import tasks_of, techniques_of

WIDTH, COLUMNS, LEFT, TOP = 900, 4, 52, 58
PANEL_WIDTH, PANEL_HEIGHT, COLUMN_WIDTH, ROW_HEIGHT = 192, 104, 212, 150
SHORTEST = 0.001  # seconds, at the foot of a panel
SIZE_TICKS = (2, 4, 8, 16, 32, 64, 128, 256)
TIME_TICKS = {0.001: '1 ms', 0.01: '10 ms', 0.1: '0.1 s', 1: '1 s', 10: '10 s', 100: '100 s'}
# Okabe and Ito's colours. A reduction has its technique's colour, and dashes.
COLOURS = {'explicit': '#0072b2', 'stream': '#56b4e9', 'symbolic': '#009e73', 'inequalities': '#d55e00',
           'flow': '#e69f00', 'auto': '#000', 'spin': '#cc79a7'}


def x_of(size: int) -> int:
    return round(PANEL_WIDTH * math.log(size / SIZES[0]) / math.log(SIZES[-1] / SIZES[0]))


def y_of(seconds: float, limit: float) -> int:
    return round(PANEL_HEIGHT * math.log(limit / max(seconds, SHORTEST)) / math.log(limit / SHORTEST))


def stroked(technique: str, path: str, marks: str = '') -> str:
    dashes = ' stroke-dasharray="4 3"' if technique.endswith('-por') else ''
    return f'<g stroke="{COLOURS[technique.removesuffix("-por")]}"><path d="{path}"{dashes}/>{marks}</g>'


def ring(x: int, y: int) -> str:
    return f'<circle cx="{x}" cy="{y}" r="2.5"/>'


def cross(x: int, y: int) -> str:
    return f'<path d="M{x - 3} {y - 3}l6 6m0-6l-6 6"/>'


def curve(technique: str, series: dict[int, Result], limit: float) -> str:
    points = [(x_of(size), y_of(run.seconds, limit), run) for size, run in series.items() if run.outcome != 'skipped']
    marks = ''.join((cross if run.failed else ring)(x, y) for x, y, run in points if not run.solved)
    return stroked(technique, 'M' + ' '.join(f'{x} {y}' for x, y, _ in points), marks) if points else ''


def time_ticks(limit: float) -> dict[int, str]:
    return {y_of(seconds, limit): label for seconds, label in TIME_TICKS.items() if seconds <= limit}


def axes(limit: float) -> str:
    grid = ''.join(f'M0 {y}h{PANEL_WIDTH}' for y in time_ticks(limit))
    labels = ''.join(f'<text x="{x_of(size)}" y="{PANEL_HEIGHT + 14}">{size}</text>' for size in SIZE_TICKS)
    return (f'<g id="axes"><rect width="{PANEL_WIDTH}" height="{PANEL_HEIGHT}" fill="#f6f6f6"/>'
            f'<path d="{grid}" stroke="#ddd"/><g text-anchor="middle" font-size="10">{labels}</g></g>')


def panel(results: Results, index: int, program: str, kind: str) -> str:
    row, column = divmod(index, COLUMNS)
    labels = ''.join(f'<text x="-6" y="{y + 3}" text-anchor="end" font-size="10">{label}</text>'
                     for y, label in time_ticks(results.limit).items() if column == 0)
    curves = ''.join(curve(name, results.series(program, kind, name), results.limit) for name in techniques_of(results))
    return (f'<g transform="translate({LEFT + column * COLUMN_WIDTH} {TOP + 18 + row * ROW_HEIGHT})">'
            f'<use href="#axes"/><text y="-8"><tspan font-weight="bold">{program}</tspan> {kind}</text>{labels}'
            f'<g class="lines">{curves}</g></g>')


def legend(results: Results) -> str:
    parts, x = [], LEFT
    for name in techniques_of(results):
        parts.append(f'<g class="lines">{stroked(name, f"M{x} 16h18")}</g><text x="{x + 22}" y="20">{name}</text>')
        x += 42 + 6 * len(name)
    return ''.join(parts) + (
        f'<g class="lines" stroke="#333">{cross(LEFT + 9, 36)}{ring(LEFT + 99, 36)}</g>'
        f'<text x="{LEFT + 22}" y="40">failed</text><text x="{LEFT + 110}" y="40">inconclusive</text>'
        f'<text x="{LEFT + COLUMN_WIDTH}" y="40">'
        f'Processor time against size, up to the limit of {results.limit:g} s</text>')


def plot(results: Results) -> str:
    tasks = tasks_of(results)
    height = TOP + ROW_HEIGHT * math.ceil(len(tasks) / COLUMNS)
    return '\n'.join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" '
        'font-family="sans-serif" font-size="12" fill="#333">',
        '<style>.lines{fill:none;stroke-width:1.5;stroke-linejoin:round}</style>',
        f'<defs>{axes(results.limit)}</defs><rect width="100%" height="100%" fill="#fff"/>',
        legend(results), *(panel(results, index, *task) for index, task in enumerate(tasks)), '</svg>\n'])
