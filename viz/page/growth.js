// A sweep: how the state space grows with the parameter, and a choice of its steps.
import { card } from './cards.js';
import { html, link, row, svg, table } from './dom.js';
import { baseName, grouped } from './words.js';

/** @import {Report, SweepStep} from './data.js' */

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

/** @param {SweepStep[]} steps */
function plotOf(steps) {
    const [first] = steps;
    const points = [
        { value: first.old_value, states: first.old_states, transitions: first.old_transitions },
        ...steps.map((step) => ({ value: step.new_value, states: step.new_states, transitions: step.new_transitions })),
    ];
    const counts = points.flatMap(({ states, transitions }) => [states, transitions]);
    const axis = axisFor(Math.min(...counts), Math.max(...counts));
    const [right, floor] = [PLOT.width - PLOT.right, PLOT.height - PLOT.bottom];
    const x = (/** @type {number} */ i) => PLOT.left + ((right - PLOT.left) * i) / steps.length;
    const y = (/** @type {number} */ count) => floor - (floor - PLOT.top) * axis.share(count);

    const compact = new Intl.NumberFormat('en', { notation: 'compact' });
    const grid = axis.ticks.flatMap((tick) => [
        svg('path', { class: 'grid', d: `M${PLOT.left} ${y(tick)}H${right}` }),
        svg('text', { x: PLOT.left - 8, y: y(tick) + 4, 'text-anchor': 'end' }, compact.format(tick)),
    ]);
    const every = Math.ceil(points.length / 12);
    const values = points.map(
        ({ value }, i) =>
            i % every === 0 && svg('text', { x: x(i), y: floor + 17, 'text-anchor': 'middle' }, String(value)),
    );
    const last = points[steps.length];
    const series = /** @type {const} */ (['states', 'transitions']).map((what) => {
        const uppermost = (what === 'transitions') === last.transitions > last.states;
        const dots = points.map((point, i) =>
            svg(
                'circle',
                { cx: x(i), cy: y(point[what]), r: every > 4 ? 1 : 3.5 },
                svg('title', {}, `${first.parameter} = ${point.value}: ${grouped(point[what])} ${what}`),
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
    const caption = axis.logarithmic ? `${first.parameter} (the counts are on a logarithmic scale)` : first.parameter;
    return svg(
        'svg',
        { class: 'plot', viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: 'img', 'aria-label': 'The growth' },
        ...grid,
        ...values,
        svg('text', { x: (PLOT.left + right) / 2, y: PLOT.height - 3, 'text-anchor': 'middle' }, caption),
        ...series,
    );
}

/**
 * @param {Report} report
 * @param {number} current the id of the diff on show
 * @param {(id: number) => void} choose
 */
export function growthOf({ sweep, diffs }, current, choose) {
    if (!sweep.length) return [];
    const change = (/** @type {number} */ from, /** @type {number} */ to) =>
        html('span', { class: 'quiet' }, `${to < from ? '−' : '+'}${grouped(Math.abs(to - from))}`);
    const rows = sweep.map((step) => {
        const name = `${step.old_value} → ${step.new_value}${step.complete ? '' : ' (cut short)'}`;
        return row(
            { 'aria-current': step.id === current && 'true' },
            diffs.some(({ id }) => id === step.id) ? link(() => choose(step.id), name) : name,
            grouped(step.new_states),
            change(step.old_states, step.new_states),
            grouped(step.new_transitions),
            change(step.old_transitions, step.new_transitions),
            grouped(step.deadlocks),
            step.broke ? html('span', { class: 'tag added' }, 'broken') : '',
        );
    });
    const { growth, findings } = diffs[diffs.length - 1].summary;
    const steps = table('counts', [sweep[0].parameter, 'states', '', 'transitions', '', 'deadlocks', ''], rows);
    const held = diffs.length < sweep.length ? ` This report holds ${diffs.length} of them.` : '';
    const range = `${baseName(diffs[0].summary.old.name)}: ${sweep[0].parameter} from ${sweep[0].old_value} to ${sweep[sweep.length - 1].new_value}`;
    return [
        html(
            'header',
            {},
            html('p', {}, range),
            findings && html('h1', {}, findings),
            growth && html(findings ? 'p' : 'h1', {}, `${growth[0].toUpperCase()}${growth.slice(1)}.`),
        ),
        html(
            'div',
            { class: 'answer' },
            card('Growth', plotOf(sweep)),
            card(
                'Steps',
                html('p', { class: 'quiet' }, `Choose the step to show below.${held}`),
                html('div', { class: 'scrolls' }, steps),
            ),
        ),
    ];
}
