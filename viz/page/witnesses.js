// The traces that tell the two sides apart, as the report first lists them.
import { card, folded } from './cards.js';
import { hasChart } from './chart.js';
import { differs, isInGraph, ONLY_ON, SIDES, SIGNS } from './data.js';
import { html, link, row, table } from './dom.js';
import { outputsOf, sentenceOf, stepsOf } from './stepper.js';
import { counted } from './words.js';

/** @import {Visit, VisitChart} from './cards.js' */
/** @import {Diff, ListedTrail, Side, Trail} from './data.js' */
/** @import {Child} from './dom.js' */

/**
 * Of a long trail: its first steps, those around its first difference, and its last.
 * @type {(diff: Diff, trail: Trail, visit: Visit) => HTMLElement}
 */
function chipsOf(diff, trail, visit) {
    const steps = stepsOf(diff, trail);
    const difference = steps.findIndex(({ transition }) => differs(transition));
    const shown = steps.filter(
        (_, i) => steps.length <= 14 || i < 3 || Math.abs(i - difference) <= 2 || i >= steps.length - 4,
    );
    const chips = shown.flatMap(({ transition, label, number, effect, actor, statement }, i) => {
        const gap = number - 1 - (shown[i - 1]?.number ?? 0);
        const click = visit((explorer) => explorer.showTrail(trail, number));
        // A silent step says more by who ran what. An actor's first word is its name.
        const silent = statement && transition[SIDES[trail.side]]?.label === 'tau';
        const text = silent ? `${SIGNS[transition.status]}${actor?.split(' ')[0]}: ${statement}` : label;
        const values = effect && !actor && html('span', { class: 'quiet' }, ` ${effect}`);
        return [
            gap > 0 && html('span', { class: 'quiet' }, `… ${counted(gap, 'step')} …`),
            html('button', { class: `chip ${transition.status}`, click }, text, values),
        ];
    });
    return html('div', { class: 'chips' }, ...chips);
}

/** The Moore outputs in which both sides end, if they differ. @type {(diff: Diff, trail: Trail) => Child} */
function endsOf(diff, trail) {
    const outputs = SIDES.map((side, i) => {
        const last = (i === trail.side ? trail.own : trail.other).steps.at(-1);
        return outputsOf(last === undefined ? diff.initial : diff.transitions[last].target, side);
    });
    const both = SIDES.flatMap((side, i) => [
        `${i ? ', and' : 'There'} ${diff.sides[side]} has `,
        html('code', { class: ONLY_ON[side] }, outputs[i] || 'no output'),
    ]);
    const isFollowed = trail.other.steps.length + trail.other.skipped >= trail.length;
    return isFollowed && outputs[0] !== outputs[1] && html('p', {}, ...both, '.');
}

/**
 * How the state that a trail ends in has changed. Of a nested value it names the innermost parts.
 * @type {(diff: Diff, trail: Trail) => Child}
 */
function changesAtEnd(diff, trail) {
    const last = trail.own.steps.at(-1);
    const state = last === undefined ? diff.initial : diff.transitions[last].target;
    const changed = state.status === 'changed' ? state.values.filter((value) => value.differs) : [];
    const innermost = changed.filter(
        ({ name }) => !changed.some((part) => part.name.startsWith(`${name}[`) || part.name.startsWith(`${name}.`)),
    );
    const items = innermost.map((value) =>
        html('code', {}, `${value.name}: ${value.old ?? '–'} → ${value.new ?? '–'} `),
    );
    const lead = `There, from ${diff.sides.old} to ${diff.sides.new}: `;
    return items.length > 0 && html('div', { class: 'chips' }, html('span', {}, lead), ...items, folded(items, 4, 0));
}

/** @type {(diff: Diff, trail: ListedTrail, visit: Visit, visitChart: VisitChart) => HTMLElement} */
function trailItem(diff, trail, visit, visitChart) {
    const [title, rest] = sentenceOf(trail);
    return html(
        'div',
        { class: 'item' },
        html(
            'p',
            {},
            html('strong', {}, title),
            `${rest} `,
            isInGraph(trail) &&
                link(
                    visit((explorer) => explorer.showTrail(trail)),
                    'Step through',
                ),
            isInGraph(trail) && hasChart(trail) && ' · ',
            hasChart(trail) && link(visitChart(trail), 'Chart'),
        ),
        ...(isInGraph(trail) ? [chipsOf(diff, trail, visit), endsOf(diff, trail) || changesAtEnd(diff, trail)] : []),
    );
}

/** What is known of a side without a witness, and what a trace consists of. @type {(diff: Diff, side: Side) => string} */
function absenceOf({ summary, sides, data }, side) {
    const [name, other] = [sides[side], sides[side === 'old' ? 'new' : 'old']];
    if (summary.traces[`${side}_has_own`] === null) return `Whether ${name} has a trace of its own was not settled.`;
    if (summary.observed?.length)
        return `Every trace of ${name}, with its observed values, is one of ${other} (proven).`;
    if (data.actions.every((action) => !action?.label))
        return `The steps have no labels, and no value is observed, so the traces of ${name} say nothing.`;
    return `Every trace of ${name} is one of ${other} (proven)${summary.states.changed ? ', by labels alone' : ''}.`;
}

/** @type {(diff: Diff, visit: Visit, visitChart: VisitChart) => Child} */
export function trailsCard(diff, visit, visitChart) {
    const { traces, audit } = diff.summary;
    const trails = [...diff.data.trails].sort((a, b) => Number(b.finding) - Number(a.finding));
    const items = trails.map((trail) => trailItem(diff, trail, visit, visitChart));
    const notes = [
        ...SIDES.map((side) => !traces[`${side}_has_own`] && absenceOf(diff, side)),
        audit &&
            traces.old_has_own &&
            !audit.preserve.includes('traces') &&
            'The reduction is not required to keep traces.',
    ].map((note) => note && html('p', { class: 'quiet' }, note));
    const unreachable = diff.summary.unreachable_disagreements ?? 0;
    return card(
        'Traces',
        ...items,
        folded(items, 3, diff.data.trails_count - items.length),
        ...notes,
        unreachable > 0 &&
            html('p', {}, `${counted(unreachable, 'disagreement')} cannot be reached by any input sequence.`),
    );
}

/** The ways in which two Mealy machines answer an input differently. @type {(diff: Diff) => Child} */
export function disagreementsCard({ summary, sides, data }) {
    const parts = data.facts.mealy_labels;
    const { mealy, disagreements, disagreements_count: count = disagreements.length } = summary;
    const whole = disagreements.filter((kind) => !kind.old_count && !kind.new_count);
    if (!mealy || !whole.length) return null;
    const rows = whole.map((kind) => {
        const inputs = kind[kind.side].map((label) => parts[label].input);
        const outputs = SIDES.map((side) => {
            const label = kind[side].at(inputs.length - 1);
            return label === undefined ? 'cannot take it' : html('code', { class: ONLY_ON[side] }, parts[label].output);
        });
        const before = html(
            'span',
            { class: 'quiet' },
            inputs
                .slice(0, -1)
                .map((input) => `${input} `)
                .join(''),
        );
        return row({}, html('code', {}, before, inputs.at(-1)), ...outputs);
    });
    return card(
        `${summary.disagreements_complete ? '' : 'At least '}${counted(count, 'kind')} of disagreement`,
        table('answers', ['a shortest input sequence', `${sides.old} answers`, `${sides.new} answers`], rows),
        folded(rows, 4, count - rows.length),
    );
}
