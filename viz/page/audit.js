// An audit: what the reduction left out, and what it kept.
import { card, folded } from './cards.js';
import { SIDES } from './data.js';
import { html, row, table } from './dom.js';
import { checkLink, notesOf, verdictOf } from './scope.js';
import { grouped } from './words.js';

/** @import {Visit, VisitChart} from './cards.js' */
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
    const word = answer === null ? 'not checked' : answer ? 'yes' : 'no';
    const kind = answer === null ? 'unknown' : answer ? 'good' : 'bad';
    return required
        ? row({}, question, html('span', { class: `tag ${kind}` }, word), 'required')
        : row({ class: 'quiet' }, question, word, 'not required');
}

/** @type {(diff: Diff, audit: Audit) => string[]} */
function uncheckedOf({ summary, sides }, { reduction, kept, unchecked = [] }) {
    const bounded = SIDES.filter((side) => !summary[side].complete).map((side) => sides[side]);
    const open = unchecked.filter((what) => what === 'subgraph' || what in kept);
    const beyond = reduction === 'cutoff' ? 'other numbers of processes' : 'cycles and temporal properties';
    return [
        bounded.length && open.length
            ? `Not checked, since a bound cut ${bounded.join(' and ')} short: ${open.join(', ')}.`
            : '',
        summary.new.complete || reduction === 'cutoff'
            ? ''
            : 'The reduction may reach the removed states beyond the bound.',
        `Not checked: ${summary.checks?.length ? 'other properties' : beyond}.`,
    ].filter(Boolean);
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
 * @param {Diff} diff
 * @param {Audit} audit
 */
export function auditCard(diff, audit) {
    const { reduction, subgraph, kept, preserve, deferred } = audit;
    const abstraction = reduction === 'cutoff';
    const findings = Object.entries(kept).map(([what, yes]) =>
        findingRow(`keeps all ${what}`, yes, preserve.includes(what)),
    );
    const choices = deferred.map(({ event, in_favour_of: favoured, transitions }) =>
        row({}, html('code', {}, event), html('code', {}, favoured), grouped(transitions)),
    );
    return card(
        abstraction ? 'What the abstraction keeps' : `What the reduction${reduction ? ` (${reduction})` : ''} left out`,
        subgraph && diff.summary.old.complete && diff.summary.new.complete && sharesLeftOut(diff.summary),
        html('table', { class: 'plain' }, !abstraction && findingRow('is a subgraph', subgraph, true), ...findings),
        ...uncheckedOf(diff, audit).map((line) => html('p', {}, line)),
        choices.length > 0 && table('blame', ['left out', 'in favour of', 'transitions'], choices),
        folded(choices, 5),
    );
}

/** @type {(diff: Diff, visit: Visit, visitChart: VisitChart) => HTMLElement | false} */
export function verdictsCard(diff, visit, visitChart) {
    const [{ checks = [], audit }, { sides }] = [diff.summary, diff];
    const rows = (audit?.verdicts ?? []).map(({ kept, unreduced }, i) => {
        const word = kept === null ? 'not settled' : kept ? 'kept' : 'changed';
        return row(
            {},
            html('div', {}, checkLink(diff, i, visit, visitChart), ...notesOf(diff, checks[i])),
            ...SIDES.map((side) => verdictOf(checks[i][side])),
            html(
                'span',
                {},
                html('span', { class: kept === false ? 'tag bad' : 'tag same' }, word),
                unreduced && html('span', { class: 'quiet' }, ` nothing was reduced: ${unreduced}`),
            ),
        );
    });
    return rows.length > 0 && card('Properties', table('plain', ['', sides.old, sides.new, ''], rows));
}
