// What the side panel lists: the transitions of a line, the hits of a search, the occurrences of a pattern.
import { pagedList } from './cards.js';
import { differs, isMatched, SIDES } from './data.js';
import { html, link } from './dom.js';
import { transitionList } from './inspector.js';
import { counted, grouped, sum } from './words.js';

/** @import {Blame, Pattern, Side, State, Transition} from './data.js' */
/** @import {Child} from './dom.js' */
/** @import {Explorer} from './explorer.js' */
/** @import {Count} from './words.js' */

/** @type {(explorer: Explorer, transitions: Transition[], which?: string) => Child[]} */
export function listedTransitions(explorer, transitions, which = '') {
    const count = transitions.length ? counted(transitions.length, 'transition') : 'No transition';
    return [
        html('h4', {}, count + which + explorer.diff.extent),
        transitionList(explorer, transitions, ({ source, target }) => `${source.name} → ${target.name}`),
    ];
}

/**
 * The count that the blame gives, how it comes about, and the transitions.
 * @param {Explorer} explorer
 * @param {Blame[]} blamed
 * @param {Transition[]} own all in which the line or label takes part
 * @returns {Child[]}
 */
export function listedBlame(explorer, blamed, own) {
    const total = blamed.reduce((count, { transitions }) => sum(count, transitions), /** @type {Count} */ (0));
    const indirect = blamed.reduce((count, entry) => count + (entry.indirect ?? 0), 0);
    const [parting, later] = [true, false].map((parts) =>
        own.filter((t) => differs(t) && isMatched(t.source) === parts),
    );
    const examples = parting.length ? [] : blamed.flatMap((entry) => explorer.diff.exampleOf(entry));
    const rest = Number(total) - indirect - parting.length;
    const reasons = [
        indirect > 0 && `${grouped(indirect)} are those of other rules, which leave states that it made differ.`,
        explorer.diff.whole &&
            rest > 0 &&
            `${grouped(rest)} are those of other lines, or of the other side, which it affects.`,
        explorer.diff.whole && rest < 0 && `${grouped(-rest)} more of its own are blamed on another line.`,
    ].filter(Boolean);
    return [
        html('h4', {}, `${counted(total, 'transition')} ${total === 1 ? 'is' : 'are'} blamed on it`),
        ...reasons.map((reason) => html('p', { class: 'quiet' }, reason)),
        ...(examples.length
            ? listedTransitions(explorer, examples, ' as an example')
            : listedTransitions(explorer, parting, ' of its own, where behaviour parts')),
        ...(later.length ? listedTransitions(explorer, later, ' after another difference, not blamed') : []),
    ];
}

/** @type {(explorer: Explorer, hits: {state: State, sides: Side[]}[]) => Child[]} */
export function listedStates(explorer, hits) {
    const { diff } = explorer;
    const bySide = SIDES.map(
        (side) => `${grouped(hits.filter(({ sides }) => sides.includes(side)).length)} in ${diff.sides[side]}`,
    );
    return [
        html(
            'h4',
            {},
            hits.length
                ? `${counted(hits.length, 'state')}${diff.extent}: ${bySide.join(', ')}`
                : `No state${diff.extent}`,
        ),
        pagedList(hits, ({ state, sides }) =>
            link(
                () => explorer.select(state),
                html('code', { class: state.status }, state.name),
                html('span', { class: 'quiet' }, sides.length > 1 ? 'on both sides' : `in ${diff.sides[sides[0]]}`),
            ),
        ),
    ];
}

/**
 * @param {Explorer} explorer
 * @param {Pattern} pattern
 * @param {number[]} fragments its occurrences that the report holds
 * @param {number} index of the one on show
 * @returns {Child[]}
 */
export function listedOccurrences(explorer, pattern, fragments, index) {
    const move = (/** @type {string} */ name, /** @type {number} */ by) =>
        html(
            'button',
            { click: () => explorer.showPattern(pattern, (index + by + fragments.length) % fragments.length) },
            name,
        );
    const absent = pattern.alike - fragments.length;
    return [
        fragments.length > 1 &&
            html(
                'p',
                { class: 'actions' },
                move('Previous', -1),
                move('Next', 1),
                html('span', { class: 'counter' }, `occurrence ${grouped(index + 1)} of ${grouped(fragments.length)}`),
            ),
        absent > 0 &&
            html(
                'p',
                { class: 'quiet' },
                `This report lacks ${grouped(absent)} more. From a database: `,
                html('code', {}, `specdiff query DB occurrences --param pattern=${pattern.pattern}`),
            ),
    ];
}
