// A window on a drawing, which can be dragged and zoomed.
import { html, svg } from './dom.js';

/** @import {Point, Rectangle, Size} from './layout.js' */

/** Labels can still be read at this scale. */
const READABLE = 0.8;
const MARGIN = 28;

export class Viewport {
    #layer = svg('g');
    #canvas = svg('svg', { tabindex: 0, 'aria-label': 'The graph' }, this.#layer);
    /** @type {Size} */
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
            html('button', { title: 'Show all of it (0)', click: () => this.fit(0) }, 'Fit'),
        ),
    );

    constructor() {
        this.#canvas.addEventListener('pointerdown', (event) => this.#drag(event));
        this.#canvas.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    }

    /**
     * Shows a drawing whole if it is then readable, and otherwise its start.
     * @param {Size & {element: Element}} drawing
     */
    show(drawing) {
        this.#size = drawing;
        this.#layer.replaceChildren(drawing.element);
        this.fit(READABLE);
    }

    /** @param {number} least the smallest scale that will do */
    fit(least) {
        const [room, { width, height }] = [this.#canvas.getBoundingClientRect(), this.#size];
        const whole = Math.min(1.25, (room.width - 2 * MARGIN) / width, (room.height - 2 * MARGIN) / height);
        const scale = Math.max(least, whole, 0.02);
        const corner = (/** @type {number} */ spare) => Math.max(MARGIN, spare / 2);
        this.#move(corner(room.width - width * scale), corner(room.height - height * scale), scale);
    }

    /**
     * @param {number} factor
     * @param {Point} [pointer] the point of the screen that stays in place; by default the middle
     */
    zoom(factor, pointer) {
        const room = this.#canvas.getBoundingClientRect();
        const [x, y] = pointer ? [pointer.x - room.x, pointer.y - room.y] : [room.width / 2, room.height / 2];
        const scale = Math.min(4, Math.max(0.02, this.#view.scale * factor));
        const ratio = scale / this.#view.scale;
        this.#move(x - (x - this.#view.x) * ratio, y - (y - this.#view.y) * ratio, scale);
    }

    /**
     * Moves a part of the drawing to the middle, along each axis on which it is out of view or nearly so.
     * @param {Rectangle} part
     */
    follow(part) {
        const [room, { x, y, scale }] = [this.#canvas.getBoundingClientRect(), this.#view];
        /** @type {(offset: number, start: number, length: number, extent: number) => number} */
        const along = (offset, start, length, extent) =>
            offset + start * scale >= MARGIN - 1 && offset + (start + length) * scale <= extent - MARGIN + 1
                ? offset
                : extent / 2 - (start + length / 2) * scale;
        this.#move(along(x, part.x, part.width, room.width), along(y, part.y, part.height, room.height), scale);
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
