// A window on a drawing, which can be dragged and zoomed.
import { html, svg } from './dom.js';

/** @import {Point, Rectangle, Size} from './layout.js' */

const SCALES = { least: 0.02, readable: 0.85, roomy: 1.25, most: 4 };
const MARGIN = 28;

export class Viewport {
    #layer = svg('g');
    #canvas = svg('svg', { tabindex: 0, 'aria-label': 'The graph' }, this.#layer);
    #size = { width: 1, height: 1 };
    #view = { x: 0, y: 0, scale: 1 };

    element = html(
        'div',
        { class: 'viewport' },
        this.#canvas,
        html(
            'div',
            { class: 'zoom joined' },
            html('button', { title: 'Zoom out (−)', click: () => this.zoom(0.8) }, '−'),
            html('button', { title: 'Zoom in (+)', click: () => this.zoom(1.25) }, '+'),
            html('button', { title: 'Show all of it (0)', click: () => this.fit() }, 'Fit'),
        ),
    );

    constructor() {
        this.#canvas.addEventListener('pointerdown', (event) => this.#drag(event));
        this.#canvas.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    }

    /** @param {Size & {element: Element}} drawing */
    replace(drawing) {
        this.#size = { width: drawing.width, height: drawing.height };
        this.#layer.replaceChildren(drawing.element);
    }

    /**
     * Shows the drawing whole if it is then readable, and otherwise what is around a part of it.
     * @param {Rectangle} part
     */
    reset(part = { x: 0, y: 0, width: 0, height: 0 }) {
        this.#centre(part, Math.max(SCALES.readable, this.#wholeScale()));
    }

    /**
     * @param {number} right
     * @param {number} down
     */
    pan(right, down) {
        this.#move(this.#view.x - right, this.#view.y - down, this.#view.scale);
    }

    fit() {
        this.#centre({ x: 0, y: 0, ...this.#size }, this.#wholeScale());
    }

    /**
     * @param {number} factor
     * @param {Point} [pointer] the point of the screen that stays in place; by default the middle
     */
    zoom(factor, pointer) {
        const room = this.#canvas.getBoundingClientRect();
        const [x, y] = pointer ? [pointer.x - room.x, pointer.y - room.y] : [room.width / 2, room.height / 2];
        const scale = Math.min(SCALES.most, Math.max(SCALES.least, this.#view.scale * factor));
        const ratio = scale / this.#view.scale;
        this.#move(x - (x - this.#view.x) * ratio, y - (y - this.#view.y) * ratio, scale);
    }

    /**
     * Brings a part of the drawing to the middle, if it is out of view or nearly so.
     * @param {Rectangle} part
     */
    follow(part) {
        const [room, { x, y, scale }] = [this.#canvas.getBoundingClientRect(), this.#view];
        /** @type {(offset: number, start: number, length: number, extent: number) => boolean} */
        const visible = (offset, start, length, extent) =>
            offset + start * scale >= MARGIN / 2 && offset + (start + length) * scale <= extent - MARGIN / 2;
        if (!visible(x, part.x, part.width, room.width) || !visible(y, part.y, part.height, room.height)) {
            this.#centre(part, scale);
        }
    }

    #wholeScale() {
        const [room, { width, height }] = [this.#canvas.getBoundingClientRect(), this.#size];
        const scale = Math.min((room.width - 2 * MARGIN) / width, (room.height - 2 * MARGIN) / height);
        return Math.max(SCALES.least, Math.min(SCALES.roomy, scale));
    }

    /**
     * Puts a part as near to the middle as it can be without wasting room beyond the drawing's edge.
     * @param {Rectangle} part
     * @param {number} scale
     */
    #centre(part, scale) {
        const room = this.#canvas.getBoundingClientRect();
        /** @type {(middle: number, length: number, extent: number) => number} */
        const offset = (middle, length, extent) => {
            const spare = extent - length * scale;
            if (spare >= 2 * MARGIN) return spare / 2;
            return Math.min(MARGIN, Math.max(spare - MARGIN, extent / 2 - middle * scale));
        };
        const x = offset(part.x + part.width / 2, this.#size.width, room.width);
        // A low drawing stands at the top, since the foot of the pane is often below the fold.
        this.#move(x, Math.min(MARGIN, offset(part.y + part.height / 2, this.#size.height, room.height)), scale);
    }

    /**
     * @param {number} x
     * @param {number} y
     * @param {number} scale
     */
    #move(x, y, scale) {
        this.#view = { x, y, scale };
        this.#layer.setAttribute('transform', `translate(${x} ${y}) scale(${scale})`);
    }

    /** @param {PointerEvent} start */
    #drag(start) {
        const { x, y, scale } = this.#view;
        const dragging = new AbortController();
        const move = (/** @type {PointerEvent} */ event) => {
            const [right, down] = [event.x - start.x, event.y - start.y];
            // Capturing the pointer any sooner would take clicks away from the states.
            if (Math.hypot(right, down) > 4) this.#canvas.setPointerCapture(event.pointerId);
            if (this.#canvas.hasPointerCapture(event.pointerId)) this.#move(x + right, y + down, scale);
        };
        addEventListener('pointermove', move, dragging);
        addEventListener('pointerup', () => dragging.abort(), dragging);
        addEventListener('pointercancel', () => dragging.abort(), dragging);
    }

    /** The wheel scrolls the page until the graph has been clicked. @param {WheelEvent} event */
    #wheel(event) {
        if (!event.ctrlKey && !this.#canvas.contains(document.activeElement)) return;
        event.preventDefault();
        this.zoom(Math.exp(-Math.max(-60, Math.min(60, event.deltaY)) / 300), event);
    }
}
