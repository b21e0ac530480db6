// The report of a family: its classes as a tree, their distances, who answers what, and the merged LTS.
import { card, folded } from './cards.js';
import { fill, html, row, svg, table } from './dom.js';
import { drawPanel } from './drawing.js';
import { counted, grouped, wrap } from './words.js';

/** @import {Status} from './data.js' */

/**
 * @typedef {{name: string, title: string, class: string, states: number, transitions: number, complete: boolean}} Member
 * @typedef {{class: number} | {distance: number, children: Tree[]}} Tree
 * @typedef {object} FamilySummary docs/json.md
 * @property {Member[]} members
 * @property {number[][]} classes
 * @property {number[][]} distances
 * @property {Tree} tree
 * @property {boolean} mealy
 * @property {string[]} observed
 * @property {{steps: string[], answers: (string | null)[]}[]} tests
 * @property {number[][]} untold
 * @property {Record<'states' | 'transitions' | 'common' | 'disputed', number>} merged
 * @typedef {object} Family
 * @property {string} options
 * @property {string} headline
 * @property {string} summary a FamilySummary as JSON
 * @property {{nodes: {name: string, detail: string, status: Status, initial: boolean}[], note: string,
 *     arrows: {from: number, to: number, status: Status, captions: {label: string, who: string | null}[]}[]}} figure
 * @property {{source: number, label: string, target: number, members: string, who: string, depth: number | null}[]}
 *     disputed rows of the view `merged_transitions`
 */

const TREE = { width: 220, row: 24, margin: 6 };

/** @type {(tree: Tree) => number[]} */
const leavesOf = (tree) => ('class' in tree ? [tree.class] : tree.children.flatMap(leavesOf));

/** @type {(summary: FamilySummary, index: number) => Member[]} */
const membersOf = (summary, index) => summary.classes[index].map((member) => summary.members[member]);

/** @type {(summary: FamilySummary, index: number) => string} */
const classNameOf = (summary, index) => membersOf(summary, index)[0].class;

/**
 * A leaf stands at the right edge, and a join as far to the left as its children are apart.
 * @param {Tree} root
 */
function dendrogramOf(root) {
    const leaves = leavesOf(root);
    const scale = 'class' in root ? 0 : (TREE.width - 2 * TREE.margin) / (root.distance || 1);
    /** @type {SVGElement[]} */
    const lines = [];
    /** @type {(tree: Tree) => {x: number, y: number}} */
    function place(tree) {
        if ('class' in tree) return { x: TREE.width, y: (leaves.indexOf(tree.class) + 0.5) * TREE.row };
        const [upper, lower] = tree.children.map(place);
        const x = TREE.width - TREE.margin - tree.distance * scale;
        const d = `M${upper.x} ${upper.y}H${x}V${lower.y}H${lower.x}`;
        lines.push(svg('path', { d }, svg('title', {}, `distance ${tree.distance.toFixed(2)}`)));
        return { x, y: (upper.y + lower.y) / 2 };
    }
    place(root);
    const size = { width: TREE.width, height: leaves.length * TREE.row };
    return svg('svg', { class: 'dendrogram', ...size, role: 'img', 'aria-label': 'The tree of likeness' }, ...lines);
}

/** The tree, the classes and the distances, with one row for each class. @param {FamilySummary} summary */
function classesCard(summary) {
    const order = leavesOf(summary.tree);
    const distance = (/** @type {number} */ a, /** @type {number} */ b) =>
        summary.distances[summary.classes[a][0]][summary.classes[b][0]];
    const greatest = Math.max(...order.flatMap((a) => order.map((b) => distance(a, b)))) || 1;
    const rows = order.map((a, i) => {
        const members = membersOf(summary, a);
        const sizes = members.map((m) => `${m.name}: ${counted(m.states, 'state')}${m.complete ? '' : ' so far'}`);
        const cells = order.map((b) =>
            html(
                'td',
                { class: 'distance', style: `--share: ${(45 * distance(a, b)) / greatest}%` },
                a !== b && distance(a, b).toFixed(2),
            ),
        );
        return html(
            'tr',
            {},
            !i && html('td', { rowspan: order.length }, dendrogramOf(summary.tree)),
            html('th', {}, classNameOf(summary, a)),
            html('td', { class: 'titles', title: sizes.join('\n') }, members.map((m) => m.title).join(', ')),
            ...cells,
        );
    });
    return card(
        'Classes',
        html('p', { class: 'quiet' }, 'A distance is the share of states and transitions that a diff does not match.'),
        table('plain likeness', ['', '', '', ...order.map((a) => classNameOf(summary, a))], rows),
    );
}

/** @param {FamilySummary} summary */
function testsCard(summary) {
    const { tests, untold } = summary;
    const chips = (/** @type {string[]} */ steps) =>
        html('div', { class: 'chips' }, ...steps.map((step) => html('span', { class: 'chip same' }, step)));
    const rows = leavesOf(summary.tree).map((index) =>
        html(
            'tr',
            {},
            html('th', {}, classNameOf(summary, index)),
            html(
                'td',
                {},
                membersOf(summary, index)
                    .map((m) => m.title)
                    .join(', '),
            ),
            ...tests.map(({ answers }) =>
                html(
                    'td',
                    { class: 'reply', style: `--hue: ${220 + 97 * [...new Set(answers)].indexOf(answers[index])}` },
                    html('code', {}, answers[index] ?? '(beyond a bound)'),
                ),
            ),
        ),
    );
    const pairs = untold.map((pair) => pair.map((index) => classNameOf(summary, index)).join(' from ')).join(', ');
    const meaning = summary.mealy
        ? 'inputs, and the output that each class gives to the last'
        : 'traces, and what each class does';
    return (
        summary.classes.length > 1 &&
        card(
            'Who answers what',
            tests.length > 0 && html('p', { class: 'quiet' }, `Tests that tell the classes apart: ${meaning}.`),
            tests.length > 0 &&
                table(
                    'plain replies',
                    ['', '', ...tests.map(({ steps }) => (steps.length ? chips(steps) : '(no steps)'))],
                    rows,
                ),
            pairs && html('p', {}, `No test tells ${pairs}; a diff of the two says more.`),
        )
    );
}

/** @type {(family: Family, summary: FamilySummary) => HTMLElement} */
function mergedCard({ figure }, { merged }) {
    const nodes = figure.nodes.map(({ name, detail, status, initial }) => ({
        lines: [name, ...detail.split('\n').flatMap((line) => (line ? wrap(line, 30, 3) : []))],
        marks: initial ? [status, 'initial'] : [status],
        more: 0,
    }));
    const arrows = figure.arrows.map(({ from, to, status, captions }) => ({
        from,
        to,
        marks: [status],
        lines: captions
            .flatMap(({ label, who }) => wrap(who ? `[${who}] ${label}` : label, 56, 3))
            .map((text) => ({ text })),
        transitions: [],
    }));
    const { element, width, height } = drawPanel({ heading: '', nodes, arrows });
    const counts = `${counted(merged.states, 'state')} and ${counted(merged.transitions, 'transition')}`;
    return card(
        'The merged LTS',
        html('p', {}, `It has ${counts}; all members have ${grouped(merged.common)} of those transitions.`),
        html(
            'p',
            { class: 'quiet' },
            `What is dotted says who has it. Steps on which all agree are drawn only on the way to others. ${figure.note}`,
        ),
        svg('svg', { width, height, role: 'img', 'aria-label': 'Where the members begin to differ' }, element),
    );
}

/** @type {(family: Family, summary: FamilySummary) => HTMLElement | false} */
function disputedCard({ disputed }, { members, merged }) {
    const list = html('div');
    const choice = html('select', { change: show }, html('option', { value: '' }, 'any member'));
    choice.append(...members.map(({ title }, position) => html('option', { value: position }, title)));
    function show() {
        const wanted = disputed.filter((t) => !choice.value || JSON.parse(t.members).includes(Number(choice.value)));
        const rows = wanted.map(({ depth, source, label, target, who }) =>
            row({}, String(depth ?? ''), String(source), html('code', {}, label), String(target), who),
        );
        const heading = ['depth', 'from', 'label', 'to', 'who has it'];
        fill(list, table('commits', heading, rows), folded(rows, 15, merged.disputed - disputed.length));
    }
    show();
    const meaning = 'Some members that have the source state have the transition, and others do not. Show those of ';
    return disputed.length > 0 && card('Disputed transitions', html('label', {}, meaning, choice), list);
}

/** @param {Family} family */
export function familyOf(family) {
    /** @type {FamilySummary} */
    const summary = JSON.parse(family.summary);
    const observed = summary.observed.length ? `; observed: ${summary.observed.join(', ')}` : '';
    return [
        html(
            'header',
            {},
            html('p', {}, counted(summary.members.length, 'input') + observed),
            html('h1', {}, family.headline),
        ),
        classesCard(summary),
        testsCard(summary),
        mergedCard(family, summary),
        disputedCard(family, summary),
    ];
}
