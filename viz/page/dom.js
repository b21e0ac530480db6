// Making elements. Strings only ever become text nodes, so nothing from a model can become markup.

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes
 *     a function is a listener for the event of that name; false and undefined leave an attribute out
 */

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
    element.replaceChildren();
    for (const child of children) if (child) element.append(child);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === 'function') element.addEventListener(name, value);
        else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
    }
    fill(element, ...children);
    return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
    return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
    return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * A button that looks like a link.
 * @param {() => void} click
 * @param {Child[]} children
 */
export function link(click, ...children) {
    return html('button', { class: 'link', click }, ...children);
}

/**
 * A table whose first row is its heading.
 * @param {string} kind its class
 * @param {Child[]} heading
 * @param {HTMLElement[]} rows
 */
export function table(kind, heading, rows) {
    const head = html('thead', {}, html('tr', {}, ...heading.map((cell) => html('th', {}, cell))));
    return html('table', { class: kind }, head, html('tbody', {}, ...rows));
}

/**
 * @param {Attributes} attributes
 * @param {Child[]} cells
 */
export function row(attributes, ...cells) {
    return html('tr', attributes, ...cells.map((cell) => html('td', {}, cell)));
}

/**
 * Scrolls `pane`, and not the page, to bring an element into view.
 * @param {Element} pane
 * @param {Element} element
 */
export function reveal(pane, element) {
    const [outer, inner] = [pane.getBoundingClientRect(), element.getBoundingClientRect()];
    if (inner.top < outer.top + 28 || inner.bottom > outer.bottom) {
        pane.scrollTop += inner.top - outer.top - outer.height / 2 + 10;
    }
}
