// What the report opens on: the verdicts, the edits, the blame, the traces and the counts.
import { markDifferences } from './align.js';
import { auditCard, culpritCard, verdictsCard } from './audit.js';
import { card, folded } from './cards.js';
import { groupBy, ONLY_ON, SIDES, SIGNS } from './data.js';
import { html, link, row, table } from './dom.js';
import { checksCard, scopeCard } from './scope.js';
import { disagreementsCard, trailsCard } from './witnesses.js';
import { baseName, counted, grouped } from './words.js';

/** @import {Diff, Edit, Side, Status} from './data.js' */
/** @import {Child} from './dom.js' */
/** @import {Visit, VisitChart} from './cards.js' */
/** @import {Count} from './words.js' */

/** @type {(edit: Edit, visit: Visit) => HTMLElement[]} */
function editLines(edit, visit) {
    const [before, after] = [edit.old_text, edit.new_text];
    // With -D on one side, the line itself is the same.
    if (before === after) return [];
    const texts = before !== null && after !== null ? markDifferences(before, after) : [before, after];
    return SIDES.flatMap((side, i) => {
        const [file, line] = [edit[`${side}_file`], edit[`${side}_line`]];
        if (file === null || line === null) return [];
        const click = visit((explorer) => explorer.showLine({ side, file, line }));
        const number = html('span', {}, `${SIGNS[ONLY_ON[side]]}${line}`);
        return [html('button', { class: `code-line ${ONLY_ON[side]}`, click }, number, html('code', {}, texts[i]))];
    });
}

/** @type {(diff: Diff, visit: Visit) => Child} */
function editsCard({ summary: { edits, edits_count: count = edits.length, renames } }, visit) {
    if (!edits.length && !renames.length) return null;
    const items = [...groupBy(edits, (edit) => edit.group).values()].map(([first, ...others]) => {
        const likewise = others
            .map((edit) => `${edit.what} (line ${edit.new_line ?? edit.old_line ?? '?'})`)
            .join(', ');
        return html(
            'div',
            { class: 'item' },
            html('p', {}, first.what),
            ...editLines(first, visit),
            likewise && html('p', { class: 'quiet' }, `Likewise: ${likewise}.`),
        );
    });
    const renamed = renames.map((rename) => `${rename.kind} ${rename.old} → ${rename.new}`).join(', ');
    return card(
        items.length === 1 ? 'The edit' : 'The edits',
        ...items,
        folded(items, 3, count - edits.length),
        renamed && html('p', {}, `Renamed: ${renamed}.`),
    );
}

/** @type {(diff: Diff, visit: Visit) => Child} */
function blameCard(diff, visit) {
    const { blame, blame_count: count = blame.length, audit } = diff.summary;
    if (!blame.length) return null;
    const hasLines = blame.some(({ line }) => line !== null);
    const rows = blame.map((entry) => {
        const status = ONLY_ON[entry.side];
        const place = entry.line === null ? diff.sides[entry.side] : `${baseName(entry.file)}:${entry.line}`;
        const rule = link(
            visit((explorer) => explorer.showBlame(entry)),
            html('code', {}, entry.rule),
        );
        return row(
            {},
            html('span', { class: status }, SIGNS[status] + place),
            html('span', {}, rule, ' ', entry.edited && html('span', { class: 'tag changed' }, 'edited')),
            grouped(entry.transitions),
        );
    });
    return card(
        audit && audit.subgraph !== false && audit.reduction !== 'cutoff'
            ? 'Where transitions were left out'
            : 'Where behaviour parts',
        table('blame', [hasLines ? 'line' : 'side', hasLines ? 'rule' : 'label', 'transitions'], rows),
        folded(rows, 5, count - blame.length),
    );
}

/**
 * @param {string} title
 * @param {string[]} labels
 * @param {number | undefined} count if there are more
 * @param {Side} side
 * @param {Visit} visit
 */
function labelList(title, labels, count, side, visit) {
    const chips = labels.map((label) =>
        html(
            'button',
            { class: `chip ${ONLY_ON[side]}`, click: visit((explorer) => explorer.showLabel(label)) },
            label,
        ),
    );
    const more = folded(chips, 6, (count ?? labels.length) - labels.length);
    return labels.length > 0 && html('div', { class: 'chips' }, html('span', {}, title), ...chips, more);
}

/** How far the counts can be trusted. @type {(diff: Diff) => string} */
function qualityOf({ summary: { sample, engine, bound, transitions } }) {
    if (sample) return `Matched by state contents alone, and counted exactly by the ${engine} engine.`;
    const slack = Number(bound) - Number(transitions.same);
    return slack > 0
        ? `A better matching may exist, with at most ${counted(slack, 'more transition')} the same.`
        : 'No matching has more transitions the same.';
}

/** @type {(diff: Diff, side: Side) => Child} */
function ownVariables({ summary: { varying, variables }, sides }, side) {
    const names = (varying ?? variables)[`${side}_only`].join(', ');
    const consequence = varying
        ? 'a state is the same only while they have their start values'
        : 'they are not compared';
    return names && html('p', {}, `Only ${sides[side]} has these, so ${consequence}: `, html('code', {}, names));
}

/** @type {(diff: Diff, visit: Visit) => HTMLElement} */
function countsCard(diff, visit) {
    const { summary, sides, whole, states } = diff;
    const rare = summary.sample ? ['changed', 'unknown'] : ['unknown'];
    const statuses = /** @type {Status[]} */ (Object.keys(SIGNS)).filter(
        (status) => !rare.includes(status) || summary.states[status] || summary.transitions[status],
    );
    const count = (/** @type {Status} */ status, /** @type {Count} */ n) =>
        html('span', { class: n ? status : 'quiet', title: String(n) }, grouped(n));
    const columns = /** @type {const} */ (['states', 'transitions', 'deadlocks']);
    const size = (/** @type {Side} */ side, /** @type {Count} */ n) =>
        html('span', { title: String(n) }, grouped(n), !summary[side].complete && ' so far');
    const rows = [
        ...SIDES.map((side) => row({}, sides[side], ...columns.map((what) => size(side, summary[side][what])))),
        ...statuses.map((s) => row({}, s, count(s, summary.states[s]), count(s, summary.transitions[s]), '')),
    ];
    const bounded = SIDES.filter((side) => !summary[side].complete)
        .map((side) => sides[side])
        .join(' and ');
    const { labels } = summary;
    const held = summary.sample
        ? `a sample of ${counted(states.length, 'state')}: some paths to where the two part`
        : `the ${grouped(states.length)} most telling states`;
    return card(
        'Counts',
        table('counts', ['', ...columns], rows),
        bounded && html('p', {}, html('strong', {}, `A bound cut ${bounded} short, so these counts are partial.`)),
        html('p', { class: 'quiet' }, qualityOf(diff)),
        !whole && html('p', { class: 'quiet' }, `The graph below holds ${held}.`),
        ...SIDES.map((side) => ownVariables(diff, side)),
        ...SIDES.map((side) =>
            labelList(
                `Labels only in ${sides[side]}:`,
                labels[`${side}_only`],
                labels[`${side}_only_count`],
                side,
                visit,
            ),
        ),
    );
}

/** @type {(diff: Diff, visit: Visit, visitChart: VisitChart) => HTMLElement} */
export function answerOf(diff, visit, visitChart) {
    const { audit } = diff.summary;
    const findings = audit
        ? [audit.culprit && culpritCard(audit.culprit), verdictsCard(diff, visit, visitChart), auditCard(diff, audit)]
        : [checksCard(diff, visit, visitChart)];
    const traces = [trailsCard(diff, visit, visitChart), disagreementsCard(diff)];
    const left = html('div', {}, ...findings, editsCard(diff, visit), ...traces);
    const right = html('div', {}, scopeCard(diff), blameCard(diff, visit));
    (left.children.length < 2 && right.children.length ? left : right).append(countsCard(diff, visit));
    return html('div', { class: 'answer' }, left, right);
}
