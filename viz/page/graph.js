// The graph of a scene, with the switches for its view and its legend.
import { differs, SIGNS } from './data.js';
import { fill, html, svg } from './dom.js';
import { drawPanels } from './drawing.js';
import { fragmentedFigure, normalFigure } from './figure.js';
import { Scene } from './scene.js';
import { Viewport } from './viewport.js';
import { counted, grouped } from './words.js';

/** @import {Diff, State, Status, Transition} from './data.js' */
/** @import {Handlers, Part} from './drawing.js' */

/** @param {Diff} diff */
function legendOf(diff) {
    const { states, transitions } = diff.summary;
    const entries = /** @type {Status[]} */ (Object.keys(SIGNS))
        .filter((status) => states[status] || transitions[status])
        .map((status) => {
            const line = svg('g', { class: `arrow ${status}` }, svg('path', { class: 'line', d: 'M1 5H25' }));
            return html('span', {}, svg('svg', { width: 26, height: 10 }, line), SIGNS[status] + diff.describe(status));
        });
    return html('div', { class: 'legend' }, ...entries, html('span', {}, `states read ${diff.data.sides.join('/')}`));
}

export class Graph {
    #diff;
    #handlers;
    #fragmented = false;
    #hideMatched = false;
    #caption = html('div', { class: 'caption', 'aria-live': 'polite' });
    /** @type {Part[]} */
    #parts = [];
    /** @type {(State | Transition)[]} */
    #marked = [];
    scene = new Scene('');
    viewport = new Viewport();

    /**
     * @param {Diff} diff
     * @param {Handlers} handlers
     */
    constructor(diff, handlers) {
        this.#diff = diff;
        this.#handlers = handlers;
        const hide = html('input', { type: 'checkbox', change: () => this.#setView(this.#fragmented, hide.checked) });
        const view = (/** @type {string} */ name, /** @type {boolean} */ fragmented) => {
            const change = () => this.#setView(fragmented, this.#hideMatched);
            return html(
                'label',
                {},
                html('input', { type: 'radio', name: 'view', checked: !fragmented, change }),
                name,
            );
        };
        this.switches = [
            html('div', { class: 'joined' }, view('Normal', false), view('Fragmented', true)),
            html('label', {}, hide, 'Hide matched'),
        ];
        this.element = html('div', { class: 'graph' }, this.#caption, this.viewport.element, legendOf(diff));
        this.element.addEventListener('focusin', ({ target }) => {
            const focused = this.#parts.find(({ element }) => target instanceof Node && element.contains(target));
            if (focused && target instanceof Element && target.matches(':focus-visible'))
                this.viewport.follow(focused.area);
        });
    }

    /** @param {Scene} scene */
    show(scene) {
        if (scene !== this.scene) this.#marked = [];
        this.scene = scene;
        this.redraw();
        const interesting = [...scene.highlighted, ...[...scene.transitions, ...scene.states].filter(differs)];
        this.viewport.reset(interesting.map((thing) => this.#areaOf(thing)).find(Boolean));
    }

    /** After the scene has grown. */
    redraw() {
        const figureOf = this.#fragmented ? fragmentedFigure : normalFigure;
        const panels = figureOf(this.#diff, this.scene, this.#hideMatched, this.#marked);
        const drawing = drawPanels(panels, Math.max(600, this.element.clientWidth - 60), this.#handlers);
        this.#parts = drawing.parts;
        this.viewport.replace(drawing);
        const { states, transitions } = this.#diff.data.size;
        const size =
            `${grouped(this.scene.states.size)} of ${counted(states, 'state')}, ` +
            `${grouped(this.scene.transitions.size)} of ${counted(transitions, 'transition')}` +
            (this.#diff.summary.sample ? ' in the sample' : '');
        const note = panels.length ? size : this.scene.states.size ? 'All of this matched, and is hidden.' : '';
        fill(this.#caption, html('strong', {}, this.scene.title), html('span', { class: 'quiet' }, note));
        this.#showMarks();
    }

    /**
     * Marks things as selected, and brings each into view in turn.
     * @param {(State | Transition)[]} things
     */
    mark(...things) {
        this.#marked = things;
        if (things.every((thing) => this.#areaOf(thing))) this.#showMarks();
        else this.show(this.scene);
        for (const thing of things) {
            const area = this.#areaOf(thing);
            if (area) this.viewport.follow(area);
        }
    }

    /** @param {State | Transition} thing */
    #areaOf(thing) {
        return this.#parts.find((part) => part.thing === thing)?.area;
    }

    #showMarks() {
        for (const { element } of this.#parts) element.classList.remove('selected');
        for (const { thing, element } of this.#parts)
            if (this.#marked.includes(thing)) element.classList.add('selected');
    }

    /**
     * @param {boolean} fragmented
     * @param {boolean} hideMatched
     */
    #setView(fragmented, hideMatched) {
        [this.#fragmented, this.#hideMatched] = [fragmented, hideMatched];
        this.show(this.scene);
        this.mark(...this.#marked);
    }
}
