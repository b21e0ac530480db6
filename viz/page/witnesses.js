// The traces that tell the two sides apart, as the report first lists them.
import { card, folded } from './cards.js';
import { differs, ONLY_ON, SIDES, SIGNS } from './data.js';
import { html, link, row, table } from './dom.js';
import { stepsOf } from './stepper.js';
import { counted } from './words.js';

/** @import {Visit} from './cards.js' */
/** @import {Diff, Trail} from './data.js' */
/** @import {Child} from './dom.js' */

/**
 * Of a long trail: the steps around its first difference, and its last.
 * @param {Diff} diff
 * @param {Trail} trail
 * @param {Visit} visit
 */
function trailItem(diff, trail, visit) {
    const steps = stepsOf(diff, trail);
    const difference = steps.findIndex(({ transition }) => differs(transition));
    const shown = (/** @type {number} */ i) =>
        steps.length <= 14 || Math.abs(i - difference) <= 3 || i >= steps.length - 5;
    const gap = () => html('span', { class: 'quiet' }, '…');
    const chips = steps.map(({ transition, label }, i) => {
        if (!shown(i)) return (i ? shown(i - 1) : !trail.own.skipped) && gap();
        const click = visit((explorer) => explorer.showTrail(trail, i + 1));
        // A silent step says more by who ran what. An actor's first word is its name.
        const ran = trail.own.statements[i];
        const silent = ran?.statement && transition[SIDES[trail.side]]?.label === 'tau';
        const text = silent ? `${SIGNS[transition.status]}${ran.actor.split(' ')[0]}: ${ran.statement}` : label;
        return html('button', { class: `chip ${transition.status}`, click }, text);
    });
    const length = counted(trail.own.skipped + steps.length, 'step');
    return html(
        'div',
        { class: 'item' },
        html(
            'p',
            {},
            html('strong', {}, trail.title),
            `, in ${length}${trail.ending ? `; ${trail.ending}` : ''}. `,
            link(
                visit((explorer) => explorer.showTrail(trail)),
                'Step through',
            ),
        ),
        html('div', { class: 'chips' }, trail.own.skipped > 0 && gap(), ...chips),
    );
}

/** @type {(diff: Diff, visit: Visit) => Child} */
export function trailsCard(diff, visit) {
    const items = diff.data.trails.map((trail) => trailItem(diff, trail, visit));
    const notes = SIDES.map((side) => {
        const own = diff.summary.traces[`${side}_has_own`];
        if (own) return null;
        const [name, other] = [diff.sides[side], diff.sides[side === 'old' ? 'new' : 'old']];
        const note =
            own === null
                ? `Whether ${name} has a trace of its own was not settled.`
                : `Every trace of ${name} is one of ${other} (proven).`;
        return html('p', { class: 'quiet' }, note);
    });
    const unreachable = diff.summary.unreachable_disagreements ?? 0;
    return card(
        'Witnesses',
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
