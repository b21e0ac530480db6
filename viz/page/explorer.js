// The graph, the sources and the side panel, kept in step with each other.
import { differs, labelOf, SIDES } from './data.js';
import { fill, html, link } from './dom.js';
import { Graph } from './graph.js';
import { inspectState, inspectTransition, transitionList } from './inspector.js';
import { sceneOfFragment, sceneOfNeighbourhood, sceneOfPathTo, sceneOfTransitions, storedScene } from './scene.js';
import { search } from './search.js';
import { Sources } from './sources.js';
import { Stepper } from './stepper.js';
import { baseName, counted, grouped } from './words.js';

/** @import {Blame, Diff, Pattern, State, Trail, Transition} from './data.js' */
/** @import {Child} from './dom.js' */
/** @import {Scene} from './scene.js' */
/** @import {Place} from './sources.js' */

const MOST_FOUND = 40;

/**
 * The lines that took part in a transition, its main line last.
 * @param {Transition} transition
 * @returns {Place[]}
 */
function placesOf(transition) {
    return SIDES.flatMap((side) => {
        const { file, line = 0, lines = [] } = transition[side] ?? {};
        return file ? [...lines, line].map((number) => ({ side, file, line: number })) : [];
    });
}

/** @type {(transition: Transition) => string} */
const endsOf = ({ source, target }) => `${source.name} → ${target.name}`;

export class Explorer {
    #graph;
    #sources;
    /** @type {Stepper | undefined} */
    #stepper;
    /** The upper part of the side panel: a trail, or what was found. */
    #context = html('div', { class: 'context' });
    #inspector = html('div', { class: 'inspector' });
    #query = html('input', {
        type: 'search',
        placeholder: 'Search: a label, a state, or x=1 y=2',
        'aria-label': 'Search',
        input: () => this.#search(this.#query.value.trim()),
    });

    /** @param {Diff} diff */
    constructor(diff) {
        this.diff = diff;
        this.#graph = new Graph(diff, { select: (thing) => this.select(thing), expand: (s) => this.#expand(s) });
        this.#sources = new Sources(diff, (place) => this.showLine(place));
        const witnesses = diff.data.trails
            .slice(0, 4)
            .map((trail, i) =>
                html('button', { title: trail.title, click: () => this.showTrail(trail) }, `Trace ${i + 1}`),
            );
        this.element = html(
            'section',
            { class: 'explorer', id: 'explorer' },
            html(
                'div',
                { class: 'toolbar' },
                html(
                    'div',
                    { class: 'joined' },
                    html('button', { click: () => this.showOverview() }, 'Overview'),
                    ...witnesses,
                ),
                ...this.#graph.switches,
                this.#query,
            ),
            this.#graph.element,
            html('aside', {}, this.#context, this.#inspector),
            diff.data.sources.length > 0 && this.#sources.element,
        );
    }

    /** Once the element is in the page, and so has a size. */
    start() {
        this.showOverview();
        this.#sources.revealFirstEdit();
    }

    showOverview() {
        const { overview } = this.diff.data;
        this.#show(storedScene(this.diff, overview.title, overview));
        fill(this.#inspector, ...this.#help());
    }

    /**
     * @param {Trail} trail
     * @param {number} position
     */
    showTrail(trail, position = 0) {
        this.#stepper = new Stepper(this.diff, trail, (scene, state, step) => {
            if (scene !== this.#graph.scene) this.#graph.show(scene);
            this.#graph.mark(...(step ? [step, state] : [state]));
            this.#sources.mark(step ? placesOf(step) : []);
            fill(this.#inspector, ...inspectState(this, state, step));
        });
        fill(this.#context, this.#stepper.element);
        this.#stepper.go(position);
    }

    /**
     * What differs at a line or, if nothing does, all that the line takes part in. A declaration takes part in
     * nothing, so an example stands for what it is blamed for.
     * @param {Place} place
     */
    showLine(place) {
        const { side, file, line } = place;
        const all = this.diff.transitions.filter((t) => t[side]?.file === file && t[side].lines.includes(line));
        const blamed = this.diff.summary.blame.filter((b) => b.side === side && b.file === file && b.line === line);
        const differing = all.length ? all.filter(differs) : blamed.flatMap((b) => this.diff.exampleOf(b));
        const title = `${differing.length ? 'What differs at' : 'The transitions of'} line ${line} of ${baseName(file)}`;
        const blamedCount = this.#sources.blamedAt(place);
        const note = all.length
            ? `Behaviour parts here in ${counted(blamedCount, 'transition')}; any others follow from another difference.`
            : `This line answers for ${counted(blamedCount, 'transition')} of other lines, such as:`;
        this.#showTransitions(
            title,
            differing.length ? differing : all,
            blamedCount !== 0 && html('p', { class: 'quiet' }, note),
        );
        this.#sources.mark([place]);
    }

    /** @param {Blame} blame */
    showBlame({ side, file, line, rule, example }) {
        if (line !== null) {
            this.showLine({ side, file, line });
            return;
        }
        const blamed = this.diff.transitions.filter((t) => differs(t) && t[side]?.label === (example?.label ?? rule));
        this.#showTransitions(`Where ${rule} differs`, blamed);
    }

    /** @param {string} label */
    showLabel(label) {
        this.#query.value = label;
        this.#search(label);
    }

    /** @param {Pattern} pattern */
    showPattern({ id, description, scene }) {
        const example = storedScene(this.diff, '', scene);
        const inside = this.diff.transitions.filter((transition) => transition.fragment === id);
        const title = `Fragment ${id}: ${description}`;
        const [first] = example.states;
        if (inside.length) this.#showTransitions(title, inside);
        else if (first) this.showFragment(first);
    }

    /** @param {State} state */
    showPathTo(state) {
        this.#show(sceneOfPathTo(this.diff, state));
        this.select(state);
    }

    /** @param {State} state */
    showNeighbourhood(state) {
        this.#show(sceneOfNeighbourhood(this.diff, state));
        this.select(state);
    }

    /** @param {State} state */
    showFragment(state) {
        this.#show(sceneOfFragment(this.diff, state));
        this.select(state);
    }

    /** Adds it to the scene first, if need be. @param {State | Transition} thing */
    select(thing) {
        const { scene } = this.#graph;
        const isTransition = 'source' in thing;
        if (isTransition ? !scene.transitions.has(thing) : !scene.states.has(thing)) {
            const state = isTransition ? thing.source : thing;
            if (!scene.states.has(state)) scene.addPathTo(this.diff, state, isTransition ? thing : undefined);
            if (isTransition) scene.add(thing);
            this.#graph.redraw();
        }
        this.#graph.mark(thing);
        this.#sources.mark(isTransition ? placesOf(thing) : []);
        fill(this.#inspector, ...(isTransition ? inspectTransition(this, thing) : inspectState(this, thing)));
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const typing = event.target instanceof HTMLInputElement && event.target.type === 'search';
        const { top, bottom } = this.element.getBoundingClientRect();
        const inView = top < innerHeight / 2 && bottom > innerHeight / 2;
        if (typing || event.ctrlKey || event.metaKey || event.altKey || (!inView && event.key !== '/')) return;
        const [stepper, { viewport }] = [this.#stepper, this.#graph];
        /** @type {Record<string, (() => void) | undefined>} */
        const actions = {
            '/': () => this.#query.focus(),
            '+': () => viewport.zoom(1.25),
            '=': () => viewport.zoom(1.25),
            '-': () => viewport.zoom(0.8),
            0: () => viewport.fit(),
            ArrowLeft: stepper && (() => stepper.move(-1)),
            ArrowRight: stepper && (() => stepper.move(1)),
            Home: stepper && (() => stepper.go(0)),
            End: stepper && (() => stepper.go(Infinity)),
        };
        if (actions[event.key]) event.preventDefault();
        actions[event.key]?.();
    }

    /**
     * @param {Scene} scene
     * @param {Child[]} context
     */
    #show(scene, ...context) {
        this.#stepper = undefined;
        this.#graph.show(scene);
        this.#graph.mark();
        this.#sources.mark([]);
        fill(this.#context, ...context);
        fill(this.#inspector);
    }

    /** @param {State} state */
    #expand(state) {
        this.#graph.scene.expand(this.diff, state);
        this.#graph.redraw();
        this.select(state);
    }

    /**
     * @param {string} title
     * @param {Transition[]} transitions
     * @param {Child[]} more
     */
    #showTransitions(title, transitions, ...more) {
        const count = transitions.length ? counted(transitions.length, 'transition') : 'No transition';
        this.#show(
            transitions.length ? sceneOfTransitions(this.diff, title, transitions) : this.#graph.scene,
            html('h3', {}, title),
            ...more,
            html('h4', {}, this.diff.whole ? count : `${count} in the part that this report holds`),
            transitionList(this, transitions, endsOf),
        );
    }

    /** @param {string} query */
    #search(query) {
        if (!query) {
            this.showOverview();
            return;
        }
        const { states, transitions } = search(this.diff, query);
        const items = states.slice(0, MOST_FOUND).map((state) => {
            const status = html('span', { class: 'quiet' }, this.diff.describe(state.status));
            return html(
                'li',
                {},
                link(() => this.select(state), html('code', { class: state.status }, state.name), status),
            );
        });
        const heading = html('h4', {}, states.length ? counted(states.length, 'state') : 'No state');
        this.#showTransitions(`Search for ${query}`, transitions, heading, html('ul', { class: 'list' }, ...items));
        if (states.length && !transitions.some((transition) => labelOf(transition) === query)) {
            this.#graph.show(sceneOfPathTo(this.diff, states[0]));
            this.select(states[0]);
        }
    }

    #help() {
        const { data, summary, states, transitions, whole } = this.diff;
        const key = (/** @type {string} */ name) => html('kbd', {}, name);
        const held = summary.sample
            ? `This report holds a sample of ${counted(states.length, 'state')}: the traces, a path to each of the ` +
              'first lines of the blame, and the states next to those.'
            : `This report holds ${grouped(states.length)} of the ${grouped(data.size.states)} states and ` +
              `${grouped(transitions.length)} of the ${grouped(data.size.transitions)} transitions: the traces, ` +
              'the patterns and the nearest differences, with what leads there and on. A database has them all.';
        return [
            html('h3', {}, 'Exploring'),
            html('p', {}, 'Click a state for its values, or the “more” in it to draw what else leaves it.'),
            data.sources.length > 0 && html('p', {}, 'Click a transition for its line, or a line for its transitions.'),
            html('p', {}, 'Drag to pan. Zoom with ', key('+'), key('−'), ' or, after a click, the wheel.'),
            data.trails.length > 0 && html('p', {}, 'Step through a trace with ', key('←'), key('→'), '.'),
            !whole && html('p', { class: 'quiet' }, held),
        ];
    }
}
