// An audit: what the reduction left out, and what it kept.
import { card, folded } from './cards.js';
import { SIDES } from './data.js';
import { html, row, table } from './dom.js';
import { checkTitle, verdictOf } from './scope.js';
import { grouped } from './words.js';

/** @import {Audit, Culprit, Diff, Summary} from './data.js' */

/** @param {Summary} summary */
function sharesLeftOut(summary) {
    const rows = /** @type {const} */ (['states', 'transitions']).map((what) => {
        const [lost, all] = [Number(summary[what].removed), Number(summary.old[what])];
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

/** @param {Culprit} culprit */
export function culpritCard({ state, kept, kept_count: count = kept.length, dropped, fault, property, cycle }) {
    const code = (/** @type {string} */ text) => html('code', {}, text);
    const labels = kept.flatMap((label, i) => [i > 0 && ', ', code(label)]);
    const loss = property === null ? [`keep the ${fault}`] : ['keep the verdict of ', code(property)];
    return card(
        'The culprit',
        html(
            'p',
            {},
            `At state ${state} of the full LTS the reduction keeps `,
            ...(count ? labels : ['nothing']),
            count > kept.length && ` and ${grouped(count - kept.length)} more`,
            ', and drops ',
            html('code', { class: 'removed' }, dropped),
            '. So it does not ',
            ...loss,
            '.',
        ),
        cycle && html('p', {}, 'That step is only put off round a cycle: it stays enabled, and is never taken.'),
    );
}

/**
 * @param {Summary} summary
 * @param {Audit} audit
 */
export function auditCard(summary, { reduction, subgraph, kept, preserve, deferred, unchecked = [] }) {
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
        unchecked.length > 0 && html('p', { class: 'quiet' }, `Not checked: ${unchecked.join(', ')}.`),
        choices.length > 0 && table('blame', ['left out', 'in favour of', 'transitions'], choices),
        folded(choices, 5),
    );
}

/** @param {Diff} diff */
export function verdictsCard({ summary: { checks = [], audit }, sides }) {
    const rows = (audit?.verdicts ?? []).map(({ kept, unreduced }, i) => {
        const word = kept === null ? 'not settled' : kept ? 'kept' : 'changed';
        return row(
            {},
            html('code', {}, checkTitle(checks[i])),
            ...SIDES.map((side) => verdictOf(checks[i][side])),
            html(
                'span',
                {},
                html('span', { class: kept === false ? 'tag added' : 'tag same' }, word),
                unreduced && html('span', { class: 'quiet' }, ` nothing was reduced: ${unreduced}`),
            ),
        );
    });
    return rows.length > 0 && card('Properties', table('plain', ['', sides.old, sides.new, ''], rows));
}
