// What a diff compared and what it left out, and the verdicts of its properties.
import { card, folded } from './cards.js';
import { hasChart } from './chart.js';
import { isInGraph, ONLY_ON, SIDES, SIGNS } from './data.js';
import { html, link, row, table } from './dom.js';
import { grouped } from './words.js';

/** @import {Visit, VisitChart} from './cards.js' */
/** @import {Check, Diff, Process, Result} from './data.js' */
/** @import {Child} from './dom.js' */

/** @type {(names: string[], count?: number) => Child[]} */
function nameList(names, count = names.length) {
    const shown = names.flatMap((name, i) => [i > 0 && ', ', html('code', {}, name)]);
    return [...shown, count > names.length && ` and ${grouped(count - names.length)} more`];
}

/** @type {(process: Process) => string} */
const processTitle = (process) =>
    process.old && process.new && process.old !== process.new ? `${process.old} → ${process.new}` : process.process;

/** @type {(process: Process, shown: string | null | undefined) => HTMLElement} */
function processRow(process, shown) {
    const { different } = process;
    const finding = !process.new ? 'gone' : different === null ? 'not settled' : different ? 'different' : 'the same';
    const remark = process.process === shown && html('span', { class: 'quiet' }, 'shown in this report');
    return row({}, html('code', {}, processTitle(process)), finding, remark);
}

/** @type {(diff: Diff) => Child} */
export function scopeCard({ summary }) {
    const { processes = [], uncompared = [], observed = [], unobserved = [], unchecked = {} } = summary;
    const changes = Object.entries(unchecked).flatMap(([change, n]) => (n ? [`${grouped(n)} ${change}`] : []));
    const line = (/** @type {Child[]} */ ...parts) => html('p', {}, ...parts);
    const code = (/** @type {string | null} */ text) => (text === null ? 'none' : html('code', {}, text));
    const rows = processes.map((process) => processRow(process, summary.process));
    const only = processes.length ? processTitle(processes[0]) : summary.process;
    const lines = [
        processes.length > 1 && table('plain', ['process', '', ''], rows),
        processes.length <= 1 && only && line('The process ', html('code', {}, only), '.'),
        observed.length > 0 && line('Observed: ', ...nameList(observed, summary.observed_count), '.'),
        unobserved.length > 0 &&
            line(
                'The values of ',
                ...nameList(unobserved, summary.unobserved_count),
                ' differ, which this answer does not cover; --observe does.',
            ),
        uncompared.length > 0 &&
            line(
                'Not compared: ',
                ...nameList(uncompared, summary.uncompared_count),
                ', which no compared process uses.',
            ),
        ...(summary.unread ?? []).map(({ attribute, of, old, new: now }) =>
            line(
                'Not read: ',
                code(attribute),
                `, which for ${of} is `,
                code(old),
                ' in OLD and ',
                code(now),
                ' in NEW.',
            ),
        ),
        changes.length > 0 && line(`Assertions not checked: ${changes.join(', ')}; add --check.`),
    ];
    return lines.some(Boolean) && card('What was compared', ...lines);
}

/** @type {(result: Result) => string} */
const propertyTitle = ({ process, property }) => (process ? `${process} ${property}` : property);

/** @type {(result: Result | null) => string} */
export function verdictOf(result) {
    if (!result) return 'not asserted';
    return [result.verdict, result.fair && `under ${result.fair} fairness`, result.vacuous && 'vacuously']
        .filter(Boolean)
        .join(', ');
}

/** @type {(check: Check) => string} */
function checkTitle(check) {
    const result = check.new ?? check.old;
    return result ? propertyTitle(result) : check.property;
}

/** A formula without its layout. @type {(text: string | null | undefined) => string} */
const bare = (text) => text?.replace(/[\s()"]/g, '') ?? '';

/** OLD's line and NEW's, if they differ in more than layout. @type {(lines: (string | null | undefined)[]) => Child[]} */
function bothWordings(lines) {
    const [before, after] = lines.map(bare);
    if (!before || !after || before === after) return [];
    return SIDES.map((side, i) => {
        const sign = html('span', {}, SIGNS[ONLY_ON[side]]);
        return html('div', { class: `code-line ${ONLY_ON[side]}` }, sign, html('code', {}, lines[i]));
    });
}

/**
 * Those of a verdict that is unknown, or else of the side whose trace is shown.
 * @type {(diff: Diff, check: Check) => Child[]}
 */
export function notesOf({ sides }, check) {
    const side = [...SIDES].reverse().find((name) => check[name]?.verdict === 'unknown') ?? check.side;
    const notes = check[side]?.notes ?? [];
    return notes.map((note, i) => html('div', { class: 'quiet' }, i ? note : `In ${sides[side]}: ${note}`));
}

/**
 * A property's name, which leads to its trace if it has one.
 * @type {(diff: Diff, index: number, visit: Visit, visitChart: VisitChart) => HTMLElement}
 */
export function checkLink({ summary, data }, index, visit, visitChart) {
    const name = html('code', {}, checkTitle((summary.checks ?? [])[index]));
    const trail = data.trails.find(({ check }) => check === index);
    if (!trail) return name;
    return link(
        isInGraph(trail) && !hasChart(trail) ? visit((explorer) => explorer.showTrail(trail)) : visitChart(trail),
        name,
    );
}

/**
 * A row with the verdicts, and one as wide as the table with what else there is to say.
 * @type {(diff: Diff, check: Check, name: HTMLElement) => HTMLElement}
 */
function checkRows(diff, check, name) {
    const { change, old_on_new: carried } = check;
    const kind = { broken: 'bad', mended: 'good' }[change] ?? 'changed';
    const titles = SIDES.map((side) => check[side] && propertyTitle(check[side]));
    const meanings = [check.old_meaning, check.new_meaning];
    const spelt = titles.every((title, i) => bare(title).includes(bare(meanings[i]))) ? [] : bothWordings(meanings);
    const remarks = [
        ...(change === 'unchanged' ? [] : [...bothWordings(titles), ...spelt]),
        carried &&
            html('div', { class: 'quiet' }, `As the old version stated it, it is ${carried.verdict} in the new.`),
        ...notesOf(diff, check),
    ];
    const tag = change !== 'unchanged' && html('span', { class: `tag ${kind}` }, change);
    return html(
        'tbody',
        {},
        row({}, name, ...SIDES.map((side) => verdictOf(check[side])), tag),
        remarks.some(Boolean) && html('tr', {}, html('td', { colspan: 4 }, ...remarks)),
    );
}

/** @type {(diff: Diff, visit: Visit, visitChart: VisitChart) => Child} */
export function checksCard(diff, visit, visitChart) {
    const { checks = [], checks_count: count = checks.length } = diff.summary;
    const groups = checks.map((check, i) => checkRows(diff, check, checkLink(diff, i, visit, visitChart)));
    const few = Math.max(5, checks.filter(({ change }) => change !== 'unchanged').length);
    const verdicts = table('plain', ['', diff.sides.old, diff.sides.new, ''], []);
    verdicts.append(...groups);
    return checks.length > 0 && card('Properties', verdicts, folded(groups, few, count - checks.length));
}
