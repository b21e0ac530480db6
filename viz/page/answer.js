// What the report opens on: the verdicts, the edits, the blame, the traces and the counts.
import { markDifferences } from './align.js';
import { card, folded } from './cards.js';
import { differs, groupBy, ONLY_ON, SIDES, SIGNS } from './data.js';
import { html, link, row, table } from './dom.js';
import { stepsOf } from './stepper.js';
import { baseName, counted, grouped } from './words.js';

/** @import {Audit, Diff, Edit, Side, Status, Trail} from './data.js' */
/** @import {Child} from './dom.js' */
/** @import {Visit} from './cards.js' */

/** @type {(edit: Edit, visit: Visit) => HTMLElement[]} */
function editLines(edit, visit) {
    const [before, after] = [edit.old_text, edit.new_text];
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
        audit ? 'Where transitions were left out' : 'Where behaviour parts',
        table('blame', [hasLines ? 'line' : 'side', hasLines ? 'rule' : 'label', 'transitions'], rows),
        folded(rows, 5, count - blame.length),
    );
}

/**
 * Of a long trail: the steps around its first difference, and its last.
 * @param {Diff} diff
 * @param {Trail} trail
 * @param {Visit} visit
 */
function trailItem(diff, trail, visit) {
    const steps = stepsOf(diff, trail);
    const parting = steps.findIndex(({ transition }) => differs(transition));
    const shown = (/** @type {number} */ i) =>
        steps.length <= 14 || Math.abs(i - parting) <= 3 || i >= steps.length - 5;
    const gap = () => html('span', { class: 'quiet' }, '…');
    const chips = steps.map(({ transition, label }, i) => {
        if (!shown(i)) return (i ? shown(i - 1) : !trail.own.skipped) && gap();
        const click = visit((explorer) => explorer.showTrail(trail, i + 1));
        return html('button', { class: `chip ${transition.status}`, click }, label);
    });
    const length = counted(trail.own.skipped + steps.length, 'step');
    return html(
        'div',
        { class: 'item' },
        html(
            'p',
            {},
            html('strong', {}, trail.title),
            `, in ${length}${trail.ending ? `; ${trail.ending}` : ''}. `,
            link(
                visit((explorer) => explorer.showTrail(trail)),
                'Step through',
            ),
        ),
        html('div', { class: 'chips' }, trail.own.skipped > 0 && gap(), ...chips),
    );
}

/** @type {(diff: Diff, visit: Visit) => Child} */
function trailsCard(diff, visit) {
    const items = diff.digest.trails.map((trail) => trailItem(diff, trail, visit));
    const notes = SIDES.map((side) => {
        const own = diff.summary.traces[`${side}_has_own`];
        if (own) return null;
        const [name, other] = [diff.sides[side], diff.sides[side === 'old' ? 'new' : 'old']];
        const note =
            own === null
                ? `Whether ${name} has a trace of its own was not settled.`
                : `Every trace of ${name} is one of ${other} (proven).`;
        return html('p', { class: 'quiet' }, note);
    });
    return card('Witnesses', ...items, folded(items, 3, diff.digest.trails_count - items.length), ...notes);
}

/** The ways in which two Mealy machines answer an input differently. @type {(diff: Diff) => Child} */
function disagreementsCard({ summary, sides }) {
    const { mealy, disagreements, disagreements_count: count = disagreements.length } = summary;
    const whole = disagreements.filter((kind) => !kind.old_count && !kind.new_count);
    if (!mealy || !whole.length) return null;
    const rows = whole.map((kind) => {
        const inputs = kind[kind.side].map((label) => label.split('/')[0].trim());
        const outputs = SIDES.map((side) => {
            const output = kind[side].at(inputs.length - 1)?.replace(/^[^/]*\/\s*/, '');
            return output === undefined ? 'cannot take it' : html('code', { class: ONLY_ON[side] }, output);
        });
        const before = html(
            'span',
            { class: 'quiet' },
            inputs
                .slice(0, -1)
                .map((input) => `${input} `)
                .join(''),
        );
        return row({}, html('code', {}, before, inputs.at(-1)), ...outputs);
    });
    return card(
        `${summary.disagreements_complete ? '' : 'At least '}${counted(count, 'kind')} of disagreement`,
        table('answers', ['a shortest input sequence', `${sides.old} answers`, `${sides.new} answers`], rows),
        folded(rows, 4, count - rows.length),
    );
}

/** @type {(diff: Diff) => Child} */
function checksCard({ summary: { checks }, sides }) {
    if (!checks?.length) return null;
    const rows = checks.map((check) => {
        const [before, after] = SIDES.map((side) => check[side]?.verdict ?? 'not asserted');
        const broke = before === 'valid' && after === 'invalid' && html('span', { class: 'tag added' }, 'broken');
        return row({}, html('code', {}, check.property), before, html('span', {}, `${after} `, broke));
    });
    return card('Properties', table('plain', ['', sides.old, sides.new], rows));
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

/** @type {(diff: Diff, audit: Audit) => Child} */
function auditCard({ summary }, audit) {
    const answer = (/** @type {boolean | null} */ yes) => (yes === null ? 'not settled' : yes ? 'yes' : 'no');
    const shares = /** @type {const} */ (['states', 'transitions']).map((what) => {
        const [lost, all] = [summary[what].removed, summary.old[what]];
        const share = all ? (100 * lost) / all : 0;
        const bar = html('div', { class: 'bar' }, html('div', { style: `width: ${share}%` }));
        return row({}, what, bar, `${grouped(lost)} of ${grouped(all)} (${share.toFixed(1)}%)`);
    });
    const kept = Object.entries(audit.kept).map(([what, yes]) =>
        row(
            {},
            `keeps all ${what}`,
            html(
                'span',
                {},
                `${answer(yes)} `,
                audit.preserve.includes(what) && html('span', { class: 'tag same' }, 'required'),
            ),
        ),
    );
    const deferred = audit.deferred.map(({ event, in_favour_of: favoured, transitions }) =>
        row({}, html('code', {}, event), html('code', {}, favoured), grouped(transitions)),
    );
    return card(
        `What the reduction${audit.reduction ? ` (${audit.reduction})` : ''} left out`,
        html('table', { class: 'shares' }, ...shares),
        html('table', { class: 'plain' }, row({}, 'is a subgraph', answer(audit.subgraph)), ...kept),
        deferred.length > 0 && table('blame', ['left out', 'in favour of', 'transitions'], deferred),
        folded(deferred, 5),
    );
}

/** @type {(diff: Diff, visit: Visit) => HTMLElement} */
function countsCard({ summary, sides, whole, states }, visit) {
    const statuses = /** @type {Status[]} */ (Object.keys(SIGNS)).filter(
        (status) => status !== 'unknown' || summary.states.unknown || summary.transitions.unknown,
    );
    const count = (/** @type {Status} */ status, /** @type {number} */ n) =>
        html('span', { class: n ? status : 'quiet' }, grouped(n));
    const rows = /** @type {const} */ (['states', 'transitions']).map((what) =>
        row(
            {},
            what,
            ...SIDES.map((side) => grouped(summary[side][what])),
            ...statuses.map((s) => count(s, summary[what][s])),
        ),
    );
    rows.push(
        row({}, 'deadlocks', ...SIDES.map((side) => grouped(summary[side].deadlocks)), ...statuses.map(() => '')),
    );
    const slack = summary.bound - summary.transitions.same;
    const bounded = SIDES.filter((side) => !summary[side].complete)
        .map((side) => sides[side])
        .join(' and ');
    const { labels } = summary;
    return card(
        'Counts',
        table('counts', ['', sides.old, sides.new, ...statuses], rows),
        bounded && html('p', {}, html('strong', {}, `A bound cut ${bounded} short, so these counts are partial.`)),
        html(
            'p',
            { class: 'quiet' },
            slack > 0
                ? `A better matching may exist, with at most ${grouped(slack)} more transitions the same.`
                : 'No matching has more transitions the same.',
        ),
        !whole && html('p', { class: 'quiet' }, `The graph below holds the ${grouped(states.length)} most telling states.`),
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

/** @type {(diff: Diff, visit: Visit) => HTMLElement} */
export function answerOf(diff, visit) {
    const { audit } = diff.summary;
    const causes = [checksCard(diff), audit && auditCard(diff, audit), editsCard(diff, visit)];
    const left = html('div', {}, ...causes, trailsCard(diff, visit), disagreementsCard(diff));
    const right = html('div', {}, blameCard(diff, visit));
    (left.children.length < 2 && right.children.length ? left : right).append(countsCard(diff, visit));
    return html('div', { class: 'answer' }, left, right);
}
