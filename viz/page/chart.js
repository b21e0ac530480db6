// A trail as a message sequence chart, which viz/chart.c has put together.
import { isInGraph, SIDES, SIGNS } from './data.js';
import { fill, html } from './dom.js';
import { sentenceOf } from './stepper.js';
import { grouped } from './words.js';

/** @import {Visit} from './cards.js' */
/** @import {ChartCell, ChartSide, Diff, ListedTrail} from './data.js' */

/** Whether its chart says more than a list of its steps. @type {(trail: ListedTrail) => boolean} */
export const hasChart = (trail) => !isInGraph(trail) || trail.chart.some(({ lifelines }) => lifelines.length > 1);

/**
 * A step's place on one lifeline: an event, the line between two, or nothing.
 * @param {ChartCell} cell
 * @param {number} lifeline
 * @param {(() => void) | undefined} click
 */
function placeOn({ events, message, status }, lifeline, click) {
    const event = events.find((other) => other.lifeline === lifeline);
    const [first] = events;
    const marks = {
        lifeline: true,
        'joins-left': events.some((other) => other.lifeline < lifeline) && events.some((e) => e.lifeline >= lifeline),
        'joins-right': events.some((other) => other.lifeline > lifeline) && events.some((e) => e.lifeline <= lifeline),
    };
    const classes = Object.entries(marks).flatMap(([mark, on]) => (on ? [mark] : []));
    if (!event || status === 'outcome') return html('td', { class: classes.join(' ') });
    const arrow = message && event !== first ? (first.lifeline < lifeline ? ' from-left' : ' from-right') : '';
    const text = event === first ? SIGNS[status] + (event.text || '(no label)') : event.text || '•';
    const box = html(click ? 'button' : 'span', { class: `event ${status}${arrow}`, click }, text);
    return html('td', { class: classes.join(' ') }, box);
}

/**
 * @param {ChartSide} side
 * @param {number} index of the row
 * @param {((step: number) => () => void) | undefined} goTo
 */
function cellsOf({ lifelines, cells }, index, goTo) {
    const cell = cells[index];
    const isOver = cells.slice(index).every(({ step, remark }) => !step && !remark);
    const middle =
        cell.remark || isOver
            ? [
                  html(
                      'td',
                      { colspan: lifelines.length, class: cell.remark ? `remark ${cell.status}` : false },
                      cell.remark,
                  ),
              ]
            : lifelines.map((_, lifeline) => placeOn(cell, lifeline, goTo?.(cell.step)));
    return [
        html('td', { class: 'number' }, cell.step > 0 && grouped(cell.step)),
        ...middle,
        html('td', { class: 'effect' }, html('code', { class: cell.status }, cell.effect)),
    ];
}

export class Chart {
    #diff;
    #visit;
    element = html('section', { class: 'card', id: 'chart', tabindex: -1, hidden: true });

    /**
     * It opens on the finding, if that has a chart.
     * @param {Diff} diff
     * @param {Visit} visit
     */
    constructor(diff, visit) {
        this.#diff = diff;
        this.#visit = visit;
        const finding = diff.data.trails.find((trail) => trail.finding && hasChart(trail));
        if (finding) this.show(finding);
    }

    /** @param {ListedTrail} trail */
    show(trail) {
        const { chart } = trail;
        const goTo = isInGraph(trail)
            ? (/** @type {number} */ step) => this.#visit((explorer) => explorer.showTrail(trail, step))
            : undefined;
        const names = chart.flatMap(({ side, lifelines }) => [
            html('td'),
            html('th', { colspan: lifelines.length + 1, class: 'side' }, this.#diff.sides[side]),
        ]);
        const heads = chart.flatMap(({ lifelines }) => [
            html('td'),
            ...lifelines.map(({ name, start }) =>
                html('th', { class: 'process', title: start }, name, start && html('div', {}, start)),
            ),
            html('td'),
        ]);
        const rows = chart[0].cells.map((_, index) =>
            html(
                'tr',
                {},
                ...chart.flatMap((side) => cellsOf(side, index, side.side === SIDES[trail.side] ? goTo : undefined)),
            ),
        );
        this.element.hidden = false;
        fill(
            this.element,
            html('h2', {}, sentenceOf(trail).join('')),
            html(
                'table',
                { class: 'chart' },
                html('thead', {}, html('tr', {}, ...names), html('tr', {}, ...heads)),
                html('tbody', {}, ...rows),
            ),
        );
    }
}
