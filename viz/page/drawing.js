// Panels as SVG. The style sheet gives the colours and lines.
import { svg } from './dom.js';
import { layOut } from './layout.js';
import { grouped } from './words.js';

/** @import {State, Transition} from './data.js' */
/** @import {Arrow, FigureNode, Panel} from './figure.js' */
/** @import {Rectangle, Route, Size} from './layout.js' */

/**
 * @typedef {{select: (thing: State | Transition) => void, expand: (state: State) => void}} Handlers
 * @typedef {{thing: State | Transition, element: SVGElement, area: Rectangle}} Part
 * @typedef {Size & {element: SVGElement, parts: Part[]}} Drawing
 */

/** These two must agree with the rules for `.node text` and `.arrow text`. */
const NAME_FONT = '600 12px system-ui, sans-serif';
const LABEL_FONT = '11.5px system-ui, sans-serif';
const LINE_HEIGHT = 14;
const PANEL_GAP = 14;

const ruler = document.createElement('canvas').getContext('2d');

/** @type {(font: string, lines: string[]) => number} */
function widthOf(font, lines) {
    if (!ruler) return 7 * Math.max(0, ...lines.map((line) => line.length));
    ruler.font = font;
    return Math.ceil(Math.max(0, ...lines.map((line) => ruler.measureText(line).width)));
}

/** @param {FigureNode} node */
const moreText = (node) => (node.more ? [`${grouped(node.more)} more`] : []);

/** @type {(node: FigureNode) => Size} */
function sizeOfNode(node) {
    const [name, ...rest] = [...node.lines, ...moreText(node)];
    const width = Math.max(24, widthOf(NAME_FONT, [name]), widthOf(LABEL_FONT, rest));
    return { width: width + 18, height: (1 + rest.length) * LINE_HEIGHT + 10 };
}

/**
 * The attributes of something that a click or the keys Enter and Space act on.
 * @param {(() => void) | undefined} act
 */
function clickable(act) {
    if (!act) return {};
    const click = (/** @type {Event} */ event) => {
        if (event instanceof KeyboardEvent && !['Enter', ' '].includes(event.key)) return;
        event.preventDefault();
        event.stopPropagation();
        act();
    };
    return { role: 'button', tabindex: 0, click, keydown: click };
}

/** A deadlock is an octagon, like a stop sign. @type {(node: FigureNode, size: Size) => SVGElement} */
function outlineOf(node, { width, height }) {
    if (!node.marks.includes('deadlock'))
        return svg('rect', { class: 'outline', width, height, rx: node.state ? 9 : 0 });
    const d = `M9 0H${width - 9}l9 9V${height - 9}l-9 9H9l-9-9V9z`;
    return svg('path', { class: 'outline', d });
}

/**
 * @param {FigureNode} node
 * @param {Rectangle} area
 * @param {Handlers} [handlers]
 */
function drawNode(node, area, handlers) {
    const { state } = node;
    const at = (/** @type {number} */ line) => ({ x: area.width / 2, y: 16 + line * LINE_HEIGHT });
    const [select, expand] = state && handlers ? [() => handlers.select(state), () => handlers.expand(state)] : [];
    const values = state?.values.map((value) => `${value.name} = ${value.new ?? value.old ?? ''}`) ?? [];
    return svg(
        'g',
        { class: ['node', ...node.marks].join(' '), transform: `translate(${area.x} ${area.y})`, ...clickable(select) },
        svg('title', {}, [state?.name ?? node.lines[0], ...values.slice(0, 40)].join('\n')),
        outlineOf(node, area),
        node.marks.includes('initial') &&
            svg('path', { class: 'start', d: `M-16 ${area.height / 2}a3 3 0 1 0 0 .1zh9v-3l6 3l-6 3v-3` }),
        ...node.lines.map((line, i) => svg('text', { class: i ? 'detail' : 'name', ...at(i) }, line)),
        ...moreText(node).map((line) =>
            svg('text', { class: 'more', ...at(node.lines.length), ...clickable(expand) }, line),
        ),
    );
}

/**
 * @param {Arrow} arrow
 * @param {Route} route
 * @param {Handlers} [handlers]
 */
function drawArrow(arrow, { path, tip, leftwards, label }, handlers) {
    const selects = (/** @type {Transition | undefined} */ transition) =>
        clickable(transition && handlers && (() => handlers.select(transition)));
    const back = leftwards ? 8 : -8;
    return svg(
        'g',
        { class: ['arrow', ...arrow.marks].join(' '), ...selects(arrow.transitions[0]), tabindex: undefined },
        svg('path', { class: 'halo', d: path }),
        svg('path', { class: 'line', d: path }),
        svg('path', { class: 'head', d: `M${tip.x} ${tip.y}l${back} -3.6v7.2z` }),
        ...arrow.lines.map(({ text, transition }, i) =>
            svg('text', { x: label.x + 2, y: label.y + 10 + i * LINE_HEIGHT, ...selects(transition) }, text),
        ),
    );
}

/** @type {(parts: Part[], x: number, y: number) => Part[]} */
const shifted = (parts, x, y) =>
    parts.map((part) => ({ ...part, area: { ...part.area, x: part.area.x + x, y: part.area.y + y } }));

/**
 * @param {Panel} panel
 * @param {Handlers} [handlers] none for a picture that is only looked at
 * @returns {Drawing}
 */
export function drawPanel({ heading, nodes, arrows }, handlers) {
    const links = arrows.map(({ from, to, lines }) => {
        const width = widthOf(
            LABEL_FONT,
            lines.map((line) => line.text),
        );
        return { from, to, width: width + 4, height: lines.length * LINE_HEIGHT + 1 };
    });
    const layout = layOut(nodes.map(sizeOfNode), links);
    const arrowElements = arrows.map((arrow, i) => drawArrow(arrow, layout.routes[i], handlers));
    const nodeElements = nodes.map((node, i) => drawNode(node, layout.nodes[i], handlers));
    const parts = [
        ...nodes.flatMap(({ state }, i) =>
            state ? [{ thing: state, element: nodeElements[i], area: layout.nodes[i] }] : [],
        ),
        ...arrows.flatMap(({ transitions }, i) =>
            transitions.map((thing) => ({ thing, element: arrowElements[i], area: layout.routes[i].label })),
        ),
    ];

    const border = heading ? 12 : 3;
    const x = border + (nodes.some((node) => node.marks.includes('initial')) ? 20 : 0);
    const y = border + (heading ? LINE_HEIGHT : 0);
    const width = Math.max(x + layout.width, border + widthOf(LABEL_FONT, [heading])) + border;
    const height = y + layout.height + border;
    const element = svg(
        'g',
        {},
        heading && svg('rect', { class: 'frame', width, height, rx: 8 }),
        heading && svg('text', { class: 'heading', x: border, y: 17 }, heading),
        svg('g', { transform: `translate(${x} ${y})` }, ...arrowElements, ...nodeElements),
    );
    return { element, width, height, parts: shifted(parts, x, y) };
}

/**
 * Panels in rows.
 * @param {Panel[]} panels
 * @param {number} rowWidth
 * @param {Handlers} handlers
 * @returns {Drawing}
 */
export function drawPanels(panels, rowWidth, handlers) {
    /** @type {Drawing} */
    const whole = { element: svg('g'), width: 1, height: 1, parts: [] };
    let [x, y] = [0, 0];
    for (const { element, width, height, parts } of panels.map((panel) => drawPanel(panel, handlers))) {
        if (x && x + width > rowWidth) [x, y] = [0, whole.height + PANEL_GAP];
        element.setAttribute('transform', `translate(${x} ${y})`);
        whole.element.append(element);
        whole.parts.push(...shifted(parts, x, y));
        [whole.width, whole.height] = [Math.max(whole.width, x + width), Math.max(whole.height, y + height)];
        x += width + PANEL_GAP;
    }
    return whole;
}
