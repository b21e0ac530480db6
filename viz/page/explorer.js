// The graph, the sources and the side panel, kept in step with each other.
import { differs, isInGraph, labelOf, SIDES } from './data.js';
import { fill, html } from './dom.js';
import { Graph } from './graph.js';
import { inspectState, inspectTransition } from './inspector.js';
import { listedBlame, listedOccurrences, listedStates, listedTransitions } from './lists.js';
import { sceneOfFragment, sceneOfNeighbourhood, sceneOfPathTo, sceneOfTransitions, storedScene } from './scene.js';
import { search } from './search.js';
import { Sources } from './sources.js';
import { Stepper } from './stepper.js';
import { baseName, counted, grouped } from './words.js';

/** @import {Blame, Diff, Pattern, State, Trail, Transition} from './data.js' */
/** @import {Child} from './dom.js' */
/** @import {Scene} from './scene.js' */
/** @import {Place} from './sources.js' */

const PAN = 60;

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

export class Explorer {
    #graph;
    #sources;
    /** @type {Stepper | undefined} */
    #stepper;
    /** The upper part of the side panel: a trail, or what was found. */
    #context = html('div', { class: 'context', tabindex: -1 });
    #inspector = html('div', { class: 'inspector', tabindex: -1 });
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
            .filter(isInGraph)
            .slice(0, 4)
            .map((trail, i) =>
                html('button', { title: trail.title, click: () => this.showTrail(trail) }, `Trace ${i + 1}`),
            );
        this.element = html(
            'section',
            { class: 'explorer', id: 'explorer', tabindex: -1 },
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
     * @param {number} number of the step to show
     */
    showTrail(trail, number = 0) {
        this.#stepper = new Stepper(this.diff, trail, (scene, state, step) => {
            if (scene !== this.#graph.scene) this.#graph.show(scene);
            this.#graph.mark(...(step ? [step, state] : [state]));
            this.#sources.mark(step ? placesOf(step) : []);
            fill(this.#inspector, ...inspectState(this, state, step));
        });
        fill(this.#context, this.#stepper.element);
        this.#stepper.goToStep(number);
        this.#stepper.focus();
    }

    /**
     * What is blamed on a line; if nothing is, what differs there; if nothing does, all its transitions.
     * @param {Place} place
     */
    showLine(place) {
        const { side, file, line } = place;
        const name = `line ${line} of ${baseName(file)}`;
        const blamed = this.diff.summary.blame.filter((b) => b.side === side && b.file === file && b.line === line);
        const own = this.diff.transitions.filter((t) => t[side]?.file === file && t[side].lines.includes(line));
        const differing = own.filter(differs);
        const [title, listed] = differing.length
            ? [`What differs at ${name}`, differing]
            : [`The transitions of ${name}`, own];
        if (blamed.length) this.#showBlamed(name, blamed);
        else
            this.#show(
                sceneOfTransitions(this.diff, title, listed),
                html('h3', {}, title),
                ...listedTransitions(this, listed),
            );
        this.#sources.mark([place]);
    }

    /** @param {Blame} blame */
    showBlame(blame) {
        const { side, file, line, rule } = blame;
        this.#showBlamed(line === null ? rule : `${rule}, line ${line} of ${baseName(file)}`, [blame]);
        if (line !== null) this.#sources.mark([{ side, file, line }]);
    }

    /** @param {string} label */
    showLabel(label) {
        this.#query.value = label;
        this.#search(label);
    }

    /**
     * @param {Pattern} pattern
     * @param {number} index of an occurrence; the first is the smallest
     */
    showPattern(pattern, index = 0) {
        const others = Object.entries(this.diff.data.occurrences).flatMap(([id, hash]) =>
            hash === pattern.pattern && Number(id) !== pattern.id ? [Number(id)] : [],
        );
        const fragments = [pattern.id, ...others];
        const isInside = (/** @type {State | Transition} */ { fragment }) => fragment === fragments[index];
        const [transitions, state] = [this.diff.transitions.filter(isInside), this.diff.states.find(isInside)];
        const title = `Fragment ${fragments[index]}: ${pattern.description}`;
        const scene =
            transitions.length || !state
                ? sceneOfTransitions(this.diff, title, transitions)
                : sceneOfFragment(this.diff, state);
        this.#show(
            scene,
            html('h3', {}, title),
            ...listedOccurrences(this, pattern, fragments, index),
            ...listedTransitions(this, transitions),
        );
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
        this.#refill(this.#inspector, isTransition ? inspectTransition(this, thing) : inspectState(this, thing));
    }

    /**
     * The keys act while the explorer has the focus, or is in view and nothing else has it. The arrows of a trail and
     * `/` bring it into view.
     * @param {KeyboardEvent} event
     */
    press(event) {
        const { key, target } = event;
        const isTyping = target === this.#query && (this.#query.value !== '' || key.length === 1);
        if (isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
        const [stepper, { viewport }] = [this.#stepper, this.#graph];
        const { top, bottom } = this.element.getBoundingClientRect();
        const hasFocus = target instanceof Node && this.element.contains(target);
        const isActive = hasFocus || (top < innerHeight / 2 && bottom > innerHeight / 2);
        const pans = target instanceof Node && viewport.element.contains(target);
        /** @type {Record<string, (() => void) | false | undefined>} */
        const actions = {
            '/': () => this.#query.focus({ preventScroll: true }),
            '+': isActive && (() => viewport.zoom(1.25)),
            '=': isActive && (() => viewport.zoom(1.25)),
            '-': isActive && (() => viewport.zoom(0.8)),
            0: isActive && (() => viewport.fit()),
            ArrowLeft: stepper ? () => stepper.move(-1) : pans && (() => viewport.pan(-PAN, 0)),
            ArrowRight: stepper ? () => stepper.move(1) : pans && (() => viewport.pan(PAN, 0)),
            ArrowUp: pans && (() => viewport.pan(0, -PAN)),
            ArrowDown: pans && (() => viewport.pan(0, PAN)),
            Home: isActive && stepper && (() => stepper.go(0)),
            End: isActive && stepper && (() => stepper.go(Infinity)),
        };
        const action = actions[key];
        if (!action) return;
        event.preventDefault();
        if (key === '/' || top > innerHeight / 2 || bottom < innerHeight / 2) this.element.scrollIntoView();
        action();
    }

    /**
     * If the focus was in what is replaced, it goes to a button of the same name, or else stays in the panel.
     * @param {HTMLElement} panel
     * @param {Child[]} children
     */
    #refill(panel, children) {
        const name = panel.contains(document.activeElement) ? document.activeElement?.textContent : undefined;
        fill(panel, ...children);
        if (name === undefined) return;
        const same = [...panel.querySelectorAll('button')].find((button) => button.textContent === name);
        (same ?? panel).focus({ preventScroll: true });
    }

    /**
     * @param {Scene} scene
     * @param {Child[]} context
     */
    #show(scene, ...context) {
        this.#stepper = undefined;
        this.#graph.show(scene);
        this.#sources.mark([]);
        this.#refill(this.#context, context);
        this.#refill(this.#inspector, []);
    }

    /** @param {State} state */
    #expand(state) {
        this.#graph.scene.expand(this.diff, state);
        this.#graph.redraw();
        this.select(state);
    }

    /**
     * @param {string} name
     * @param {Blame[]} blamed
     */
    #showBlamed(name, blamed) {
        const transitions = [
            ...new Set(blamed.flatMap((entry) => [...this.diff.blamedOn(entry), ...this.diff.exampleOf(entry)])),
        ];
        const title = `What differs at ${name}`;
        this.#show(
            sceneOfTransitions(this.diff, title, transitions),
            html('h3', {}, title),
            ...listedBlame(this, blamed, transitions),
        );
    }

    /** @param {string} query */
    #search(query) {
        if (!query) {
            this.showOverview();
            return;
        }
        const { hits, transitions } = search(this.diff, query);
        const state = transitions.some((transition) => labelOf(transition) === query) ? undefined : hits[0]?.state;
        const title = `${state || transitions.length ? 'Search for' : `Nothing${this.diff.extent} matches`} ${query}`;
        const scene = state ? sceneOfPathTo(this.diff, state) : sceneOfTransitions(this.diff, title, transitions);
        this.#show(scene, html('h3', {}, title), ...listedStates(this, hits), ...listedTransitions(this, transitions));
        if (state) this.select(state);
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
            html(
                'p',
                {},
                key('/'),
                ' searches. Drag to pan. Zoom with ',
                key('+'),
                key('−'),
                ' or, after a click, the wheel.',
            ),
            data.trails.length > 0 && html('p', {}, 'Step through a trace with ', key('←'), key('→'), '.'),
            !whole && html('p', { class: 'quiet' }, held),
        ];
    }
}
