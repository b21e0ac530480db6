// The pieces that the page's sections share.
import { html, link } from './dom.js';
import { grouped } from './words.js';

/** @import {Child} from './dom.js' */
/** @import {Explorer} from './explorer.js' */
/** @typedef {(show: (explorer: Explorer) => void) => () => void} Visit makes a listener that goes to the explorer */

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const card = (title, ...children) => html('section', { class: 'card' }, html('h2', {}, title), ...children);

/**
 * Hides all but a few of the items. Gives a button that shows them, with a note of those that the report lacks.
 * @param {HTMLElement[]} items
 * @param {number} few
 * @param {number} [absent]
 */
export function folded(items, few, absent = 0) {
    const rest = items.length > few + 1 ? items.slice(few) : [];
    const note = html(
        'span',
        { class: 'quiet', hidden: rest.length > 0 },
        `${grouped(absent)} more are not in this report.`,
    );
    const button = link(
        () => {
            for (const element of [...rest, note]) element.hidden = false;
            button.remove();
        },
        `Show ${grouped(rest.length)} more`,
    );
    for (const item of rest) item.hidden = true;
    return html('p', { class: 'fold' }, rest.length > 0 && button, absent > 0 && note);
}
