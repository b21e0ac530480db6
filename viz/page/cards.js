// The pieces that the page's sections share.
import { html, link } from './dom.js';
import { grouped } from './words.js';

/** @import {ListedTrail} from './data.js' */
/** @import {Child} from './dom.js' */
/** @import {Explorer} from './explorer.js' */
/** @typedef {(show: (explorer: Explorer) => void) => () => void} Visit makes a listener that goes to the explorer */
/** @typedef {(trail: ListedTrail) => () => void} VisitChart makes a listener that goes to a trail's chart */

const PAGE_OF_ITEMS = 40;

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const card = (title, ...children) => html('section', { class: 'card' }, html('h2', {}, title), ...children);

/** @type {(element: Element | undefined) => void} */
const focusWithin = (element) =>
    /** @type {HTMLElement | null | undefined} */ (
        element?.closest('button') ?? element?.querySelector('button')
    )?.focus();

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
            focusWithin(rest[0]);
        },
        `Show ${grouped(rest.length)} more`,
    );
    for (const item of rest) item.hidden = true;
    return html('p', { class: 'fold' }, rest.length > 0 && button, absent > 0 && note);
}

/**
 * A list that makes its items a page at a time, since it may have thousands.
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => Child} itemOf
 */
export function pagedList(things, itemOf) {
    const list = html('ul', { class: 'list' });
    /** @param {number} first */
    function addPage(first) {
        const items = things.slice(first, first + PAGE_OF_ITEMS).map((thing) => html('li', {}, itemOf(thing)));
        const rest = things.length - first - items.length;
        const next = () => {
            more.remove();
            focusWithin(addPage(first + items.length));
        };
        const words = `Show ${rest > PAGE_OF_ITEMS ? `${PAGE_OF_ITEMS} of ` : ''}${grouped(rest)} more`;
        const more = html('li', {}, link(next, words));
        list.append(...items, ...(rest ? [more] : []));
        return items[0];
    }
    addPage(0);
    return list;
}
