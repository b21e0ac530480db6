// The size of a state space along a sweep or a history.
import { svg } from './dom.js';
import { grouped } from './words.js';

/** @typedef {{name: string, title: string, states: number, transitions: number, mark?: string}} Point mark is a class */

const PLOT = { width: 600, height: 250, left: 56, right: 84, top: 12, bottom: 38 };

/**
 * Round numbers from below `least` to above `most`: powers of ten if those are far apart.
 * @param {number} least
 * @param {number} most
 */
export function axisFor(least, most) {
    if (least > 0 && most / least > 100) {
        const [low, high] = [Math.floor(Math.log10(least)), Math.ceil(Math.log10(most))];
        const ticks = Array.from({ length: high - low + 1 }, (_, i) => 10 ** (low + i));
        return { ticks, logarithmic: true, share: (/** @type {number} */ n) => (Math.log10(n) - low) / (high - low) };
    }
    const power = 10 ** Math.floor(Math.log10(Math.max(1, most / 5)));
    const step = power * ([1, 2, 5].find((factor) => factor * power * 5 >= most) ?? 10);
    const count = Math.max(1, Math.ceil(most / step));
    const ticks = Array.from({ length: count + 1 }, (_, i) => i * step);
    return { ticks, logarithmic: false, share: (/** @type {number} */ n) => n / (count * step) };
}

/**
 * @param {Point[]} points
 * @param {string} axisName
 */
export function plotOf(points, axisName) {
    const counts = points.flatMap(({ states, transitions }) => [states, transitions]);
    const axis = axisFor(Math.min(...counts), Math.max(...counts));
    const [right, floor] = [PLOT.width - PLOT.right, PLOT.height - PLOT.bottom];
    const x = (/** @type {number} */ i) => PLOT.left + ((right - PLOT.left) * i) / Math.max(1, points.length - 1);
    const y = (/** @type {number} */ count) => floor - (floor - PLOT.top) * axis.share(count);

    const compact = new Intl.NumberFormat('en', { notation: 'compact' });
    const grid = axis.ticks.flatMap((tick) => [
        svg('path', { class: 'grid', d: `M${PLOT.left} ${y(tick)}H${right}` }),
        svg('text', { x: PLOT.left - 8, y: y(tick) + 4, 'text-anchor': 'end' }, compact.format(tick)),
    ]);
    const every = Math.ceil(points.length / (points.some(({ name }) => name.length > 4) ? 7 : 12));
    const values = points.map(
        ({ name }, i) => i % every === 0 && svg('text', { x: x(i), y: floor + 17, 'text-anchor': 'middle' }, name),
    );
    const last = points[points.length - 1];
    const series = /** @type {const} */ (['states', 'transitions']).map((what) => {
        const uppermost = (what === 'transitions') === last.transitions > last.states;
        const dots = points.map((point, i) =>
            svg(
                'circle',
                { cx: x(i), cy: y(point[what]), r: point.mark ? 5.5 : points.length > 48 ? 1 : 3.5, class: point.mark },
                svg('title', {}, `${point.title}: ${grouped(point[what])} ${what}`),
            ),
        );
        return svg(
            'g',
            { class: `series ${what}` },
            svg('polyline', { points: points.map((point, i) => `${x(i)},${y(point[what])}`).join(' ') }),
            ...dots,
            svg('text', { x: right + 9, y: y(last[what]) + (uppermost ? 0 : 11) }, what),
        );
    });
    const caption = axis.logarithmic ? `${axisName} (the counts are on a logarithmic scale)` : axisName;
    return svg(
        'svg',
        { class: 'plot', viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: 'img', 'aria-label': 'The growth' },
        ...grid,
        ...values,
        svg('text', { x: (PLOT.left + right) / 2, y: PLOT.height - 3, 'text-anchor': 'middle' }, caption),
        ...series,
    );
}
