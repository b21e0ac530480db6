// The states and transitions that are on show, and the ways to choose them.
import { byInterest, differs, SIDES } from './data.js';

/** @import {Diff, State, StoredScene, Transition} from './data.js' */

/** A scene that is chosen for the reader stops growing here. */
const GLANCE = { states: 22, transitions: 40 };
const LONGEST_WAY = 10;

export class Scene {
    /** @type {Set<State>} */
    states = new Set();
    /** @type {Set<Transition>} */
    transitions = new Set();
    /** Steps that are left out of a path. @type {{from: State, to: State, steps: number}[]} */
    gaps = [];
    /** What was asked for, as against what is there to lead to it. @type {Set<Transition>} */
    highlighted = new Set();

    /** @param {string} title */
    constructor(title) {
        this.title = title;
    }

    get full() {
        return this.states.size >= GLANCE.states || this.transitions.size >= GLANCE.transitions;
    }

    /** @param {Transition} transition */
    add(transition) {
        this.states.add(transition.source).add(transition.target);
        this.transitions.add(transition);
    }

    /**
     * Adds a state with the way to it. A long way is cut down to a gap and its last steps.
     * @param {Diff} diff
     * @param {State} state
     * @param {Transition} [next] the way is that of a side which can go on with this
     */
    addWay(diff, state, next) {
        this.states.add(diff.initial);
        const possible = SIDES.filter((side) => state.arrivals[side]);
        const fitting = possible.filter((side) => next?.[side]);
        const ways = (fitting.length ? fitting : possible).map((side) => {
            const way = [];
            for (let step = state.arrivals[side]; step; step = step.source.arrivals[side]) {
                if (this.states.has(step.target)) break;
                way.push(step);
            }
            return way.reverse();
        });
        const way = ways.sort((a, b) => a.length - b.length)[0] ?? [];
        const shown = way.length > LONGEST_WAY ? way.slice(-2) : way;
        const start = shown[0]?.source ?? state;
        if (!this.states.has(start) && start.depth > 0) {
            this.gaps.push({ from: diff.initial, to: start, steps: start.depth });
        }
        for (const step of shown) this.add(step);
        this.states.add(state);
    }

    /**
     * Adds more of the transitions that leave a state, those that differ first.
     * @param {State} state
     */
    expand(state) {
        const hidden = state.outgoing.filter((transition) => !this.transitions.has(transition));
        for (const transition of hidden.sort(byInterest).slice(0, GLANCE.states)) this.add(transition);
    }
}

/**
 * @param {Diff} diff
 * @param {string} title
 * @param {StoredScene} stored
 */
export function storedScene(diff, title, stored) {
    const scene = new Scene(title);
    for (const id of stored.states) scene.states.add(diff.state(id));
    for (const index of stored.transitions) scene.add(diff.transitions[index]);
    scene.gaps = stored.gaps.map(({ from, to, steps }) => ({ from: diff.state(from), to: diff.state(to), steps }));
    return scene;
}

/**
 * The first of these transitions, highlighted, with the ways to them.
 * @param {Diff} diff
 * @param {string} title
 * @param {Transition[]} transitions
 */
export function sceneOfTransitions(diff, title, transitions) {
    const scene = new Scene(title);
    for (const transition of [...transitions].sort(byInterest)) {
        if (scene.full) break;
        scene.addWay(diff, transition.source, transition);
        scene.add(transition);
    }
    scene.highlighted = new Set(transitions.filter((transition) => scene.transitions.has(transition)));
    return scene;
}

/**
 * @param {Diff} diff
 * @param {State} state
 */
export function sceneOfWay(diff, state) {
    const scene = new Scene(`The way to ${state.name}`);
    scene.addWay(diff, state);
    scene.expand(state);
    return scene;
}

/**
 * Breadth first from a state, either way.
 * @param {string} title
 * @param {State} centre
 * @param {(transition: Transition, distance: number) => boolean} wanted
 */
export function sceneAround(title, centre, wanted) {
    const scene = new Scene(title);
    const distances = new Map([[centre, 1]]);
    scene.states.add(centre);
    for (const [state, distance] of distances) {
        for (const transition of [...state.outgoing, ...state.incoming].sort(byInterest)) {
            if (scene.full || !wanted(transition, distance)) continue;
            scene.add(transition);
            const next = transition.source === state ? transition.target : transition.source;
            if (!distances.has(next)) distances.set(next, distance + 1);
        }
    }
    return scene;
}

/**
 * Some steps of a trail, highlighted, with the other side's steps that branch off them and, at the first step that
 * differs, what else differs there.
 * @param {string} title
 * @param {State} start
 * @param {Transition[]} steps
 * @param {Transition[]} otherSteps
 */
export function sceneOfSteps(title, start, steps, otherSteps) {
    const scene = new Scene(title);
    scene.states.add(start);
    scene.highlighted = new Set(steps);
    for (const step of steps) scene.add(step);
    const limit = scene.states.size + GLANCE.states;
    for (const step of otherSteps) if (scene.states.has(step.source) && scene.states.size < limit) scene.add(step);
    for (const step of steps.find(differs)?.source.outgoing.filter(differs).slice(0, 4) ?? []) scene.add(step);
    return scene;
}
