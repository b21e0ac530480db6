// A sweep: how the state space grows with the parameter, and a choice of its steps.
import { card } from './cards.js';
import { html, link, row, table } from './dom.js';
import { plotOf } from './plot.js';
import { baseName, grouped } from './words.js';

/** @import {Report, Side, SweepStep} from './data.js' */

/** @param {SweepStep[]} steps */
function pointsOf(steps) {
    const point = (/** @type {SweepStep} */ step, /** @type {Side} */ side) => ({
        name: String(step[`${side}_value`]),
        title: `${step.parameter} = ${step[`${side}_value`]}`,
        states: step[`${side}_states`],
        transitions: step[`${side}_transitions`],
    });
    return [point(steps[0], 'old'), ...steps.map((step) => point(step, 'new'))];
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
            card('Growth', plotOf(pointsOf(sweep), sweep[0].parameter)),
            card(
                'Steps',
                html('p', { class: 'quiet' }, `Choose the step to show below.${held}`),
                html('div', { class: 'scrolls' }, steps),
            ),
        ),
    ];
}
