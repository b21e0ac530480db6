// What the side panel lists: the transitions of a line, the hits of a search, the occurrences of a pattern.
import { pagedList } from './cards.js';
import { differs, SIDES } from './data.js';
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
 * The count that the blame gives, and the transitions behind it.
 * @param {Explorer} explorer
 * @param {Blame[]} blamed
 * @param {Transition[]} transitions those of their rules on the frontier
 * @returns {Child[]}
 */
export function listedBlame(explorer, blamed, transitions) {
    const total = blamed.reduce((count, entry) => sum(count, entry.transitions), /** @type {Count} */ (0));
    const indirect = blamed.reduce((count, entry) => count + (entry.indirect ?? 0), 0);
    const rest = explorer.diff.whole ? Number(total) - indirect - transitions.length : 0;
    const reasons = [
        transitions.some((t) => !differs(t)) && 'Those that both sides have lead to a state that differs.',
        indirect > 0 && `${grouped(indirect)} only leave a state that it made differ, and are not listed.`,
        rest > 0 && `${grouped(rest)} have no rule of their own in the blame, and are not listed.`,
        rest < 0 && `The list has ${grouped(-rest)} more of the same rules, which are blamed on another line.`,
    ].filter(Boolean);
    return [
        html('h4', {}, `${counted(total, 'transition')} ${total === 1 ? 'is' : 'are'} blamed on it`),
        ...reasons.map((reason) => html('p', { class: 'quiet' }, reason)),
        ...listedTransitions(explorer, transitions, ' listed'),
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
