// A log: what each commit did, and a choice of the commit to show.
import { card } from './cards.js';
import { html, link, row, table } from './dom.js';
import { plotOf } from './plot.js';
import { grouped } from './words.js';

/** @import {Commit, Report} from './data.js' */

/** Each list of properties, with its words and its class. */
const VERDICT_CHANGES = /** @type {const} */ ([
    ['broke', 'broke', 'bad'],
    ['unsettled', 'not settled', 'unknown'],
    ['failing', 'invalid', 'bad'],
    ['mended', 'mended', 'good'],
]);

/** @type {(list: string) => string[]} */
const titlesIn = (list) => JSON.parse(list);

/** @param {Commit} commit */
function findingsOf(commit) {
    if (!commit.headline) return html('span', { class: 'quiet' }, `Passed over: ${commit.error}`);
    const properties = VERDICT_CHANGES.flatMap(([list, words, kind]) =>
        titlesIn(commit[list]).map((title) =>
            html('p', {}, html('span', { class: `tag ${kind}` }, words), ' ', html('code', {}, title)),
        ),
    );
    return html(
        'div',
        {},
        ...properties,
        html('p', { class: commit.different === 0 && 'quiet' }, commit.headline),
        commit.error && html('p', { class: 'quiet' }, `Not checked: ${commit.error}`),
    );
}

/** @param {Commit} commit */
const pointOf = (commit) => ({
    name: commit.short_hash,
    title: `${commit.short_hash} ${commit.subject}`,
    states: Number(commit.states),
    transitions: Number(commit.transitions),
    mark: VERDICT_CHANGES.find(([list]) => list !== 'unsettled' && titlesIn(commit[list]).length)?.[2],
});

/**
 * @param {Report} report
 * @param {number} current the id of the diff on show
 * @param {(id: number) => void} choose
 */
export function timelineOf({ log, diffs }, current, choose) {
    if (!log) return [];
    const rows = log.commits.map((commit) => {
        const { diff_id: id, subject } = commit;
        return row(
            { 'aria-current': id === current && 'true' },
            html('code', { class: 'whole', title: commit.hash }, commit.short_hash),
            html('span', { class: 'whole quiet', title: commit.author }, commit.date),
            id && diffs.some((diff) => diff.id === id) ? link(() => choose(id), subject || '(no subject)') : subject,
            findingsOf(commit),
            commit.blame && html('code', {}, commit.blame),
            commit.states !== null && `${grouped(commit.states)}${commit.complete ? '' : '+'}`,
        );
    });
    const compared = log.commits.filter((commit) => commit.diff_id);
    const held = diffs.length < compared.length ? ` This report holds ${diffs.length} of them.` : '';
    const commits = table('commits', ['commit', 'date', 'subject', 'what it did', 'blame', 'states'], rows);
    return [
        html('header', {}, html('p', {}, `The history of ${log.file}`), html('h1', {}, log.headline)),
        html(
            'div',
            { class: 'answer timeline' },
            card(
                'Commits',
                html('p', { class: 'quiet' }, `Choose the commit to show below.${held}`),
                html('div', { class: 'scrolls' }, commits),
            ),
            card('Size', plotOf(compared.map(pointOf).reverse(), 'commits, oldest first')),
        ),
    ];
}
