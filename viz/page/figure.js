// A scene as panels of nodes and arrows: all in one, or a panel for each fragment.
import { differs, groupBy, isMatched, SIGNS } from './data.js';
import { counted, grouped, wrap } from './words.js';

/** @import {Diff, State, Status, Transition} from './data.js' */
/** @import {Scene} from './scene.js' */

/**
 * @typedef {object} FigureNode
 * @property {State} [state] none in the box that stands for a matched fragment
 * @property {string[]} lines the first is its name
 * @property {string[]} marks classes for the style sheet
 * @property {number} more how many transitions leave it that are not in the scene
 *
 * @typedef {object} Arrow parallel transitions of one status, or a gap
 * @property {number} from
 * @property {number} to
 * @property {string[]} marks
 * @property {{text: string, transition?: Transition}[]} lines
 * @property {Transition[]} transitions
 *
 * @typedef {{heading: string, nodes: FigureNode[], arrows: Arrow[]}} Panel
 */

const LABEL_WIDTH = 44;
const MOST_CAPTIONS = 6;

/** @type {(state: State) => string[]} */
const linesOfState = ({ name, remarks, detail }) =>
    `${name}\n${remarks}\n${detail}`.split(/\n+/).flatMap((line) => (line ? wrap(line, LABEL_WIDTH, 1) : []));

/** @param {Transition} transition */
function linesOfTransition({ status, old: before, new: after }) {
    const signed = (/** @type {Status} */ sign, label = '') => wrap(SIGNS[sign] + label, LABEL_WIDTH, 3);
    if (status !== 'changed' || !before || !after) return signed(status, (after ?? before)?.caption);
    const both = `${before.caption}/${after.caption}`;
    if (both.length <= LABEL_WIDTH && both.split('/').length === 2) return [both];
    return [...signed('removed', before.caption), ...signed('added', after.caption)];
}

/** @param {Transition[]} transitions */
function linesOfArrow(transitions) {
    /** @type {Arrow['lines']} */
    const lines = transitions
        .slice(0, MOST_CAPTIONS)
        .flatMap((transition) => linesOfTransition(transition).map((text) => ({ text, transition })));
    const rest = transitions.length - MOST_CAPTIONS;
    return rest > 0 ? [...lines, { text: `and ${grouped(rest)} more` }] : lines;
}

/**
 * @param {Diff} diff
 * @param {Scene} scene
 * @param {State[]} states besides the ends of the transitions
 * @param {Transition[]} transitions
 * @param {number} [fragment] states outside it are copies
 * @returns {Panel}
 */
function panelOf(diff, scene, states, transitions, fragment) {
    const ends = transitions.flatMap(({ source, target }) => [source, target]);
    const all = [...new Set([...states, ...ends])].sort((a, b) => (a.depth >>> 0) - (b.depth >>> 0));
    const nodes = all.map((state) => {
        const copy = fragment !== undefined && state.fragment !== fragment;
        const outcome = scene.outcomes.get(state);
        const marks = { copy, initial: state === diff.initial && !copy, deadlock: state.deadlock, outcome };
        return {
            state,
            lines: [...linesOfState(state), ...(outcome ? wrap(`✗ ${outcome}`, LABEL_WIDTH, 3) : [])],
            marks: [state.status, ...Object.entries(marks).flatMap(([mark, on]) => (on ? [mark] : []))],
            more: copy ? 0 : state.degree - state.outgoing.filter((out) => scene.transitions.has(out)).length,
        };
    });
    const bundles = groupBy(transitions, (t) => [t.source.id, t.target.id, t.status, scene.highlighted.has(t)].join());
    const arrows = [...bundles.values()].map((bundle) => ({
        from: all.indexOf(bundle[0].source),
        to: all.indexOf(bundle[0].target),
        marks: scene.highlighted.has(bundle[0]) ? [bundle[0].status, 'highlighted'] : [bundle[0].status],
        lines: linesOfArrow(bundle),
        transitions: bundle,
    }));
    return { heading: '', nodes, arrows };
}

/**
 * Whether a view that leaves out what is the same must draw something: it differs, or was asked for.
 * @type {(scene: Scene, marked: (State | Transition)[]) => (thing: State | Transition) => boolean}
 */
const isNeeded = (scene, marked) => (thing) =>
    differs(thing) || marked.includes(thing) || ('source' in thing && scene.highlighted.has(thing));

/** @type {(diff: Diff, scene: Scene, hideMatched: boolean, marked: (State | Transition)[]) => Panel[]} */
export function normalFigure(diff, scene, hideMatched, marked) {
    const isDrawn = hideMatched ? isNeeded(scene, marked) : () => true;
    const panel = panelOf(diff, scene, [...scene.states].filter(isDrawn), [...scene.transitions].filter(isDrawn));
    const indexOf = (/** @type {State} */ state) => panel.nodes.findIndex((node) => node.state === state);
    for (const { from, to, steps } of hideMatched ? [] : scene.gaps) {
        const lines = [{ text: `… ${counted(steps, 'step')}` }];
        panel.arrows.push({ from: indexOf(from), to: indexOf(to), marks: ['unknown'], lines, transitions: [] });
    }
    return panel.nodes.length ? [panel] : [];
}

/**
 * The part that a scene has of one unmatched fragment, with copies of the matched states next to it.
 * @param {Diff} diff
 * @param {Scene} scene
 * @param {number} fragment
 */
export function fragmentPanel(diff, scene, fragment) {
    const inside = (/** @type {State | Transition} */ thing) => thing.fragment === fragment;
    return panelOf(diff, scene, [...scene.states].filter(inside), [...scene.transitions].filter(inside), fragment);
}

/** @type {typeof normalFigure} */
export function fragmentedFigure(diff, scene, hideMatched, marked) {
    const matched = groupBy([...scene.states].filter(isMatched), (state) => state.fragment);
    const boxes = [...(hideMatched ? [] : matched)].map(([fragment, states]) => {
        const lines = [`matched fragment ${fragment}`, `${counted(states.length, 'state')} in this view`];
        const marks = ['same', 'box', ...(states.includes(diff.initial) ? ['initial'] : [])];
        return { heading: '', nodes: [{ lines, marks, more: 0 }], arrows: [] };
    });
    const unmatched = [...scene.transitions, ...scene.states].filter((thing) => !isMatched(thing));
    const panels = [...new Set(unmatched.map((thing) => thing.fragment))].map((fragment) => ({
        ...fragmentPanel(diff, scene, fragment),
        heading: `fragment ${fragment}`,
    }));
    const isPicked = (/** @type {State | Transition} */ thing) => isMatched(thing) && isNeeded(scene, marked)(thing);
    const states = [...scene.states].filter((state) => isMatched(state) && marked.includes(state));
    const picked = {
        ...panelOf(diff, scene, states, [...scene.transitions].filter(isPicked)),
        heading: 'changed or chosen, in the matched part',
    };
    return [...boxes, ...(picked.nodes.length ? [picked] : []), ...panels];
}
