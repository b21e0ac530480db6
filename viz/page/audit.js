// An audit: what the reduction left out, and what it kept.
import { card, folded } from './cards.js';
import { html, row, table } from './dom.js';
import { grouped } from './words.js';

/** @import {Audit, Summary} from './data.js' */

/** @param {Summary} summary */
function sharesLeftOut(summary) {
    const rows = /** @type {const} */ (['states', 'transitions']).map((what) => {
        const [lost, all] = [summary[what].removed, summary.old[what]];
        const share = all ? (100 * lost) / all : 0;
        const bar = html('div', { class: 'bar' }, html('div', { style: `width: ${share}%` }));
        return row({}, what, bar, `${grouped(lost)} of ${grouped(all)} (${share.toFixed(1)}%)`);
    });
    return html('table', { class: 'shares' }, ...rows);
}

/**
 * @param {string} question
 * @param {boolean | null} answer
 * @param {boolean} required
 */
function findingRow(question, answer, required) {
    if (answer === null && !required) return null;
    const word = answer === null ? 'not settled ' : answer ? 'yes ' : 'no ';
    const tag = required && html('span', { class: answer === false ? 'tag added' : 'tag same' }, 'required');
    return row({}, question, html('span', {}, word, tag));
}

/**
 * @param {Summary} summary
 * @param {Audit} audit
 */
export function auditCard(summary, { reduction, subgraph, kept, preserve, deferred }) {
    const abstraction = reduction === 'cutoff';
    const findings = Object.entries(kept).map(([what, yes]) =>
        findingRow(`keeps all ${what}`, yes, preserve.includes(what)),
    );
    const choices = deferred.map(({ event, in_favour_of: favoured, transitions }) =>
        row({}, html('code', {}, event), html('code', {}, favoured), grouped(transitions)),
    );
    return card(
        abstraction ? 'What the abstraction keeps' : `What the reduction${reduction ? ` (${reduction})` : ''} left out`,
        subgraph && sharesLeftOut(summary),
        html('table', { class: 'plain' }, findingRow('is a subgraph', subgraph, !abstraction), ...findings),
        choices.length > 0 && table('blame', ['left out', 'in favour of', 'transitions'], choices),
        folded(choices, 5),
    );
}
