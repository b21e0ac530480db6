// A sweep: how the state space grows with the parameter, and a choice of its steps.
import { card } from './cards.js';
import { html, link, row, table } from './dom.js';
import { plotOf } from './plot.js';
import { baseName, grouped } from './words.js';

/** @import {Report, Side, SweepStep} from './data.js' */

/**
 * Each value of the parameter, with the step that leads to it; the first has the step that leaves it.
 * @param {SweepStep[]} steps
 */
function pointsOf(steps) {
    const point = (/** @type {SweepStep} */ step, /** @type {Side} */ side) => {
        /** @type {({property: string} & Record<Side, string | null>)[]} */
        const checks = JSON.parse(step.checks);
        return {
            step: side === 'new' ? step : undefined,
            name: String(step[`${side}_value`]),
            title: `${step.parameter} = ${step[`${side}_value`]}`,
            states: step[`${side}_states`],
            transitions: step[`${side}_transitions`],
            deadlocks: step[`${side}_deadlocks`],
            complete: step[`${side}_complete`],
            verdicts: new Map(checks.map((check) => [check.property, check[side]])),
        };
    };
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
    const points = pointsOf(sweep);
    const properties = [...new Set(points.flatMap(({ verdicts }) => [...verdicts.keys()]))];
    const rows = points.map(({ step, name, states, transitions, deadlocks, complete, verdicts }, i) => {
        const title = `${step ? `${step.old_value} → ` : ''}${name}${complete ? '' : ' (cut short)'}`;
        const verdictOn = (/** @type {string} */ property) => {
            const verdict = verdicts.get(property) ?? 'not asserted';
            const broke = verdict === 'invalid' && points[i - 1]?.verdicts.get(property) === 'valid';
            return html(
                'span',
                { class: broke ? 'tag bad' : verdict === 'invalid' && 'bad' },
                broke ? 'broken' : verdict,
            );
        };
        return row(
            { 'aria-current': step?.id === current && 'true' },
            html(
                'span',
                { class: 'whole' },
                step && diffs.some(({ id }) => id === step.id) ? link(() => choose(step.id), title) : title,
            ),
            grouped(states),
            step && change(step.old_states, states),
            grouped(transitions),
            step && change(step.old_transitions, transitions),
            html('span', { class: deadlocks > 0 && 'bad' }, grouped(deadlocks)),
            ...properties.map(verdictOn),
        );
    });
    const { growth, findings } = diffs[diffs.length - 1].summary;
    const heading = [sweep[0].parameter, 'states', '', 'transitions', '', 'deadlocks', ...properties];
    const steps = table('counts', heading, rows);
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
            card(
                'Steps',
                html('p', { class: 'quiet' }, `Choose the step to show below.${held}`),
                html('div', { class: 'scrolls' }, steps),
            ),
            card('Growth', plotOf(points, sweep[0].parameter)),
        ),
    ];
}
