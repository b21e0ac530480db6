// Puts the page together. It comes last in the script, and is the only module that does anything as it loads.
import { answerOf } from './answer.js';
import { Chart } from './chart.js';
import { Diff } from './data.js';
import { fill, html, reveal } from './dom.js';
import { Explorer } from './explorer.js';
import { familyOf } from './family.js';
import { galleryOf } from './gallery.js';
import { growthOf } from './growth.js';
import { timelineOf } from './timeline.js';

/** @import {Visit, VisitChart} from './cards.js' */
/** @import {Report} from './data.js' */
/** @import {Child} from './dom.js' */
/** @import {Family} from './family.js' */

/** @param {boolean} dark */
function setTheme(dark) {
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
}

/** @param {Child[]} links */
function navigationOf(...links) {
    return html(
        'nav',
        {},
        html('span', { class: 'brand' }, 'specdiff'),
        ...links,
        html('button', { click: () => setTheme(document.documentElement.dataset.theme !== 'dark') }, 'Light / dark'),
    );
}

/** @param {string | null} options */
const footerOf = (options) =>
    options && html('footer', { class: 'quiet' }, 'Made by ', html('code', {}, `specdiff ${options}`));

/**
 * @param {HTMLElement} page
 * @param {Report} report
 * @param {number} [id] of the diff to show; by default the one that a log shows, else the first in which a
 *     property broke, else the last that has a difference
 */
function showDiff(page, report, id = report.log?.shown) {
    const wanted = report.diffs.filter((other) => (id ? other.id === id : other.summary.different));
    const broken = report.diffs.find(({ summary }) => !id && summary.checks?.[0]?.change === 'broken');
    const data = broken ?? wanted.at(-1) ?? report.diffs[report.diffs.length - 1];
    const diff = new Diff(data);
    const explorer = new Explorer(diff);
    /** @type {Visit} */
    const visit = (show) => () => {
        explorer.element.scrollIntoView();
        explorer.element.focus({ preventScroll: true });
        show(explorer);
    };
    const chart = new Chart(diff, visit);
    /** @type {VisitChart} */
    const visitChart = (trail) => () => {
        chart.show(trail);
        chart.element.focus({ preventScroll: true });
        chart.element.scrollIntoView();
    };
    const commit = report.log?.commits.find(({ diff_id: other }) => other === data.id);
    const title = commit ? `${commit.short_hash} ${commit.subject}` : data.title;
    const stepsScrolled = page.querySelector('.scrolls')?.scrollTop;
    fill(
        page,
        navigationOf(
            html('a', { href: '#explorer' }, data.sources.length ? 'Graph and sources' : 'Graph'),
            data.patterns.length > 0 && html('a', { href: '#patterns' }, 'Patterns'),
        ),
        ...growthOf(report, data.id, (other) => showDiff(page, report, other)),
        ...timelineOf(report, data.id, (other) => showDiff(page, report, other)),
        html('header', {}, html('p', {}, title), html('h1', {}, diff.summary.headline)),
        answerOf(diff, visit, visitChart),
        chart.element,
        explorer.element,
        galleryOf(diff, visit),
        footerOf(data.options),
    );
    const [steps, current] = [page.querySelector('.scrolls'), page.querySelector('.scrolls [aria-current]')];
    steps?.scrollTo(0, stepsScrolled ?? 0);
    if (steps && current) reveal(steps, current);
    if (stepsScrolled !== undefined) current?.querySelector('button')?.focus({ preventScroll: true });
    explorer.start();
    document.onkeydown = (event) => explorer.press(event);
}

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
prefersDark.addEventListener('change', () => setTheme(prefersDark.matches));
setTheme(prefersDark.matches);
const wholePage = document.body.appendChild(html('main'));
/** @type {Report | {family: Family}} */
const stored = JSON.parse(document.getElementById('data')?.textContent ?? '');
if ('family' in stored) fill(wholePage, navigationOf(), ...familyOf(stored.family), footerOf(stored.family.options));
else showDiff(wholePage, stored);
