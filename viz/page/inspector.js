// What the side panel says of a state or a transition.
import { markDifferences } from './align.js';
import { pagedList } from './cards.js';
import { byInterest, labelOf, ONLY_ON, SIDES, SIGNS } from './data.js';
import { html, link, row, table } from './dom.js';
import { baseName, counted } from './words.js';

/** @import {Diff, Side, State, Status, Transition, Value} from './data.js' */
/** @import {Explorer} from './explorer.js' */

/** @type {(diff: Diff, status: Status) => HTMLElement} */
const statusTag = (diff, status) => html('span', { class: `tag ${status}` }, diff.describe(status));

/**
 * @param {Value} value
 * @param {Side[]} sides that have the state
 * @param {boolean} written by the step that led here
 */
function valueRow(value, sides, written) {
    const name = value.old_name && value.old_name !== value.name ? `${value.old_name} → ${value.name}` : value.name;
    const texts = sides.map((side) => value[side] ?? '–');
    const alike = texts[0] === texts.at(-1);
    const contents = alike ? texts : markDifferences(texts[0], texts[1]);
    const cells = contents.map((content, i) => html('td', { class: !alike && ONLY_ON[sides[i]] }, content));
    const marks = [value.differs ? 'differs' : '', written ? 'written' : ''].join(' ');
    return html('tr', { class: marks }, html('th', {}, name), ...cells);
}

/**
 * The values that a step changes. When a component finishes, the later ones may each move up a place; a term that
 * only went from one place to another is no change.
 * @param {Transition} step
 * @param {Side} side
 */
function writtenBy({ source, target }, side) {
    const before = new Map(source.values.map((value) => [value.name, value[side]]));
    const changed = target.values.filter((value) => (before.get(value.name) ?? null) !== value[side]);
    const isComponent = (/** @type {Value} */ { name }) => /^@\d+$/.test(name);
    const left = changed.filter(isComponent).map(({ name }) => before.get(name));
    const moved = changed.filter((value) => {
        const place = isComponent(value) ? left.indexOf(value[side]) : -1;
        return place >= 0 && left.splice(place, 1);
    });
    // Two components that trade their terms in one step both changed.
    return left.length ? changed.filter((value) => !moved.includes(value)) : changed;
}

/**
 * @param {Diff} diff
 * @param {State} state
 * @param {Transition} [step] that led to it: what it wrote is marked
 */
function valueTable(diff, state, step) {
    if (!state.values.length) return null;
    const sides = SIDES.filter((side) => state[side] !== null);
    const changed = new Set(step ? SIDES.flatMap((side) => (step[side] ? writtenBy(step, side) : [])) : []);
    const written = (/** @type {Value} */ value) => changed.has(value);
    const rank = (/** @type {Value} */ value) =>
        Number(value.differs) + Number(state.values.length > 16 && written(value));
    const rows = [...state.values].sort((a, b) => rank(b) - rank(a)).map((v) => valueRow(v, sides, written(v)));
    const element = table('values', ['', ...sides.map((side) => diff.sides[side])], rows);
    const key = [
        state.values.some((value) => value.differs) && '≠ differs between the sides',
        state.values.some(written) && '● changed by this step',
    ];
    element.append(html('caption', {}, key.filter(Boolean).join('   ')));
    return element;
}

/**
 * @param {Explorer} explorer
 * @param {Transition[]} transitions
 * @param {(transition: Transition) => string} where
 */
export function transitionList(explorer, transitions, where) {
    return pagedList([...transitions].sort(byInterest), (transition) => {
        const label = html('code', { class: transition.status }, SIGNS[transition.status] + labelOf(transition));
        return link(() => explorer.select(transition), label, html('span', { class: 'quiet' }, where(transition)));
    });
}

/**
 * @param {Explorer} explorer
 * @param {State} state
 * @param {Transition} [step] that led to it
 */
export function inspectState(explorer, state, step) {
    const { diff } = explorer;
    const distance = state.depth < 0 ? 'cannot be reached' : `${counted(state.depth, 'step')} from the start`;
    const facts = [
        ...state.remarks.split('\n'),
        state === diff.initial ? 'the initial state' : distance,
        `id ${state.id}`,
    ];
    const missing = state.degree - state.outgoing.length;
    return [
        html('h3', {}, `State ${state.name} `, statusTag(diff, state.status)),
        html('p', { class: 'quiet' }, facts.filter(Boolean).join(' · ')),
        valueTable(diff, state, step),
        html(
            'p',
            { class: 'actions' },
            html('button', { click: () => explorer.showPathTo(state) }, 'Way here'),
            html('button', { click: () => explorer.showNeighbourhood(state) }, 'Neighbourhood'),
            html('button', { click: () => explorer.showFragment(state) }, `Fragment ${state.fragment}`),
        ),
        state.degree > 0 && html('h4', {}, `${counted(state.degree, 'transition')} out`),
        transitionList(explorer, state.outgoing, ({ target }) => `to ${target.name}`),
        missing > 0 &&
            html(
                'p',
                { class: 'quiet' },
                `This report lacks ${missing === state.degree ? 'them' : `${missing} of them`}. From a database, `,
                html('code', {}, `specdiff viz --around ${state.id}`),
                ' draws them.',
            ),
    ];
}

/**
 * @param {Explorer} explorer
 * @param {Transition} transition
 */
export function inspectTransition(explorer, transition) {
    const { diff } = explorer;
    const { source, target, status } = transition;
    const rows = SIDES.flatMap((side) => {
        const action = transition[side];
        if (!action) return [];
        const origin = action.file && `${action.rule ?? ''}, at ${baseName(action.file)}:${action.line}`;
        const what = html('div', {}, html('code', {}, action.label), html('div', { class: 'quiet' }, origin));
        return [row({}, diff.sides[side], what)];
    });
    const end = (/** @type {State} */ state) => link(() => explorer.select(state), state.name);
    return [
        html('h3', {}, 'Transition ', statusTag(diff, status)),
        html('p', {}, 'from ', end(source), ' to ', end(target)),
        html('table', { class: 'plain' }, ...rows),
        target.values.length > 0 && html('h4', {}, 'After it'),
        valueTable(diff, target, transition),
    ];
}
