// The states and transitions that are on show. viz/choose.c chooses the overview, the trails and the patterns, and the
// data has those scenes. The rest answer a click on any state or line, so they are put together here, from the limits,
// the order and the shortest paths in the data. tests/viz/agreement.js checks that they equal the pictures.
import { byInterest } from './data.js';

/** @import {Diff, SceneSize, Side, State, StoredScene, Transition} from './data.js' */

export class Scene {
    /** @type {Set<State>} */
    states = new Set();
    /** @type {Set<Transition>} */
    transitions = new Set();
    /** Steps that are left out of a path. @type {{from: State, to: State, steps: number}[]} */
    gaps = [];
    /** What was asked for, as against what is there to lead to it. @type {Set<Transition>} */
    highlighted = new Set();
    /** What is bad about the state in which a trail ends. @type {Map<State, string>} */
    outcomes = new Map();

    /** @param {string} title */
    constructor(title) {
        this.title = title;
    }

    /** @param {Transition} transition */
    add(transition) {
        this.states.add(transition.source).add(transition.target);
        this.transitions.add(transition);
    }

    /**
     * Whether a transition and its ends can be added within a limit.
     * @param {Transition} transition
     * @param {SceneSize} limit
     */
    fits({ source, target }, limit) {
        const added = Number(!this.states.has(source)) + Number(target !== source && !this.states.has(target));
        return this.states.size + added <= limit.states && this.transitions.size < limit.transitions;
    }

    /**
     * Adds a state with a shortest path to it. A gap stands for the start of a long path, and for steps that the
     * report does not hold.
     * @param {Diff} diff
     * @param {State} state
     * @param {Transition} [next] the path is that of a side which can go on with this; else that of the nearer side
     */
    addPathTo(diff, state, next) {
        const { longest_path: longest, steps_after_gap: afterGap } = diff.limits;
        const byOld = next ? next.old && state.depths.old >= 0 : state.depths.old === state.depth;
        /** @type {Side} */
        const side = byOld || state.depths.new < 0 ? 'old' : 'new';
        let [path, start] = [/** @type {Transition[]} */ ([]), state];
        for (let step; path.length < longest && !this.states.has(start) && (step = start.arrivals[side]);) {
            path.unshift(step);
            start = step.source;
        }
        if (!this.states.has(start) && start.depths[side] > 0) {
            if (state.depths[side] > longest) path = path.slice(-afterGap);
            start = path[0]?.source ?? state;
            this.states.add(diff.initial);
            this.gaps.push({ from: diff.initial, to: start, steps: start.depths[side] });
        }
        for (const step of path) this.add(step);
        this.states.add(state);
    }

    /**
     * Adds transitions breadth first from all its states.
     * @param {SceneSize} limit
     * @param {(state: State) => Transition[]} transitionsOf
     * @param {number} [radius]
     */
    grow(limit, transitionsOf, radius = Infinity) {
        for (let distance = 0, done = 0; distance < radius && done < this.states.size; distance++) {
            const level = [...this.states].slice(done);
            done = this.states.size;
            for (const transition of level.flatMap(transitionsOf))
                if (this.fits(transition, limit)) this.add(transition);
        }
    }

    /**
     * Adds more of the transitions that leave a state.
     * @param {Diff} diff
     * @param {State} state
     */
    expand(diff, state) {
        const hidden = state.outgoing.filter((transition) => !this.transitions.has(transition));
        for (const transition of hidden.slice(0, diff.limits.overview.states)) this.add(transition);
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
 * The first of these transitions, highlighted, with the paths to them.
 * @param {Diff} diff
 * @param {string} title
 * @param {Transition[]} transitions
 */
export function sceneOfTransitions(diff, title, transitions) {
    const scene = new Scene(title);
    for (const transition of [...transitions].sort(byInterest)) {
        if (!scene.fits(transition, diff.limits.overview)) break;
        scene.addPathTo(diff, transition.source, transition);
        scene.add(transition);
    }
    scene.highlighted = new Set(transitions.filter((transition) => scene.transitions.has(transition)));
    return scene;
}

/**
 * @param {Diff} diff
 * @param {State} state
 */
export function sceneOfPathTo(diff, state) {
    const scene = new Scene(`The way to ${state.name}`);
    scene.addPathTo(diff, state);
    scene.expand(diff, state);
    return scene;
}

/** @type {(state: State) => Transition[]} */
const adjacentTo = (state) => [...state.outgoing, ...state.incoming];

/**
 * What `specdiff viz --around` draws.
 * @param {Diff} diff
 * @param {State} centre
 */
export function sceneOfNeighbourhood({ limits }, centre) {
    const scene = new Scene(`Around ${centre.name}`);
    scene.states.add(centre);
    scene.grow(limits.neighbourhood, adjacentTo, limits.radius);
    return scene;
}

/**
 * What `specdiff viz --fragment` draws, but starting from any state of the fragment.
 * @param {Diff} diff
 * @param {State} start
 */
export function sceneOfFragment({ limits }, start) {
    const id = start.fragment;
    const scene = new Scene(`Fragment ${id}`);
    const inside = (/** @type {Transition} */ { fragment, source, target }) =>
        fragment === id || (source.fragment === id && target.fragment === id);
    const entering = start.incoming.find(({ fragment, source }) => fragment === id && source.fragment !== id);
    scene.states.add(start);
    if (entering) scene.add(entering);
    scene.grow(limits.fragment, (state) => state.outgoing.filter(inside));
    scene.grow(limits.fragment, (state) => adjacentTo(state).filter(inside));
    return scene;
}
