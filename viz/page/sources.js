// The two sources side by side, with the edited and the blamed lines marked.
import { align, markDifferences, withWholeArrows } from './align.js';
import { ONLY_ON, SIDES } from './data.js';
import { fill, html, reveal } from './dom.js';
import { baseName, counted, grouped, sum } from './words.js';

/** @import {Diff, Side, Source} from './data.js' */
/** @import {Count} from './words.js' */
/** @typedef {{side: Side, file: string, line: number}} Place */

/** @type {(place: Place) => string} */
const keyOf = ({ side, file, line }) => `${side} ${line} ${file}`;

/**
 * The models, and then the files that they include, paired by name.
 * @param {Source[]} sources
 * @returns {(Source | undefined)[][]}
 */
function pairFiles(sources) {
    const [before, after] = SIDES.map((side) => sources.filter((source) => source.side === side));
    const [oldNames, newNames] = [before, after].map((files) => files.map(({ file }, i) => (i ? baseName(file) : '')));
    return align(oldNames, newNames).map(([i, j]) => [before[i], after[j]]);
}

export class Sources {
    #diff;
    #choose;
    /** @type {Set<string>} */
    #edited = new Set();
    /** How many transitions part at a line. @type {Map<string, Count>} */
    #blamed = new Map();
    /** @type {Map<string, HTMLElement>} */
    #cells = new Map();
    element = html('div', { class: 'sources' });

    /**
     * @param {Diff} diff
     * @param {(place: Place) => void} choose
     */
    constructor(diff, choose) {
        this.#diff = diff;
        this.#choose = choose;
        for (const edit of diff.summary.edits) {
            for (const side of SIDES) {
                const [file, first] = [edit[`${side}_file`] ?? '', edit[`${side}_line`] ?? 1];
                const last = edit[`${side}_last_line`] ?? first;
                for (let line = first; line <= last; line++) this.#edited.add(keyOf({ side, file, line }));
            }
        }
        for (const { side, file, line, transitions } of diff.summary.blame) {
            const key = keyOf({ side, file, line: line ?? 0 });
            this.#blamed.set(key, sum(this.#blamed.get(key) ?? 0, transitions));
        }
        fill(this.element, ...pairFiles(diff.data.sources).map((pair) => this.#table(pair)));
        for (const status of Object.values(ONLY_ON)) {
            const first =
                this.element.querySelector(`td.${status}.edited`) ?? this.element.querySelector(`td.${status}`);
            first?.setAttribute('tabindex', '0');
        }
    }

    /** @param {Place} place */
    blamedAt(place) {
        return this.#blamed.get(keyOf(place)) ?? 0;
    }

    revealFirstEdit() {
        const first = this.element.querySelector('.edited, .blamed');
        if (first) reveal(this.element, first);
    }

    /** @param {Place[]} places the last is scrolled to */
    mark(places) {
        for (const cell of this.element.querySelectorAll('.selected')) cell.classList.remove('selected');
        const cells = places.flatMap((place) => this.#cells.get(keyOf(place)) ?? []);
        for (const cell of cells) cell.classList.add('selected');
        if (cells.length) reveal(this.element, cells[cells.length - 1]);
    }

    /** @param {(Source | undefined)[]} pair */
    #table(pair) {
        const lines = pair.map((source) => source?.text?.replace(/\n$/, '').split('\n') ?? []);
        const [oldKeys, newKeys] = lines.map((texts) => texts.map((text) => text.trim()));
        const body = html('tbody');
        for (const indices of align(oldKeys, newKeys)) {
            const texts = indices.map((index, i) => lines[i][index]);
            const reworded = Math.min(...indices) >= 0 && oldKeys[indices[0]] !== newKeys[indices[1]];
            const contents = reworded ? markDifferences(texts[0], texts[1]) : texts;
            const cells = pair.map((source, i) =>
                source && indices[i] >= 0
                    ? this.#cell({ side: source.side, file: source.file, line: indices[i] + 1 }, contents[i])
                    : html('td', { class: 'absent' }),
            );
            body.append(html('tr', {}, ...cells));
        }
        const headings = pair.map((source, i) => {
            const name = `${source?.file ?? 'no source'}${source?.text === null ? ' (too long for this report)' : ''}`;
            return html('th', { title: name }, html('strong', {}, this.#diff.data.sides[i]), ` ${baseName(name)}`);
        });
        return html('table', {}, html('thead', {}, html('tr', {}, ...headings)), body);
    }

    /**
     * Tab reaches one line of each side, and the arrow keys the others.
     * @param {Event} event
     * @param {Place} place
     */
    #press(event, place) {
        const key = event instanceof KeyboardEvent ? event.key : '';
        if (key === 'Enter' && event.target === event.currentTarget) this.#choose(place);
        if (key !== 'ArrowUp' && key !== 'ArrowDown') return;
        event.preventDefault();
        const cells = [...this.element.querySelectorAll(`td.${ONLY_ON[place.side]}`)];
        const next = cells[cells.findIndex((cell) => cell === event.currentTarget) + (key === 'ArrowUp' ? -1 : 1)];
        if (!(next instanceof HTMLElement)) return;
        this.#cells.get(keyOf(place))?.removeAttribute('tabindex');
        next.tabIndex = 0;
        next.focus();
    }

    /**
     * @param {Place} place
     * @param {string | Element} content
     */
    #cell(place, content) {
        const key = keyOf(place);
        const blamed = this.blamedAt(place);
        const marks = [ONLY_ON[place.side], this.#edited.has(key) ? 'edited' : '', blamed ? 'blamed' : ''];
        const title = blamed ? `Behaviour parts here, in ${counted(blamed, 'transition')}` : undefined;
        const cell = html(
            'td',
            {
                class: marks.join(' '),
                'data-line': place.line,
                click: () => this.#choose(place),
                keydown: (event) => this.#press(event, place),
            },
            ...(typeof content === 'string' ? withWholeArrows(content) : [content]),
            blamed !== 0 && html('button', { class: 'badge', title }, grouped(blamed)),
        );
        this.#cells.set(key, cell);
        return cell;
    }
}
