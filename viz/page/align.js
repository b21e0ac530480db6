// Lining up two sequences of lines or words.
import { html } from './dom.js';

/** Past this many pairs to compare, what lies between the common start and end is paired off in order. */
const MOST_PAIRS = 4e6;

/**
 * The index pairs of a longest common subsequence.
 * @param {string[]} a
 * @param {string[]} b
 * @returns {number[][]}
 */
function commonPairs(a, b) {
    if (a.length * b.length > MOST_PAIRS) return [];
    const longest = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
    for (let i = a.length - 1; i >= 0; i--) {
        for (let j = b.length - 1; j >= 0; j--) {
            longest[i][j] = a[i] === b[j] ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
        }
    }
    const pairs = [];
    for (let i = 0, j = 0; i < a.length && j < b.length;) {
        if (a[i] === b[j]) pairs.push([i++, j++]);
        else if (longest[i + 1][j] >= longest[i][j + 1]) i++;
        else j++;
    }
    return pairs;
}

/**
 * Rows of an index into each sequence, or -1, with as many equal items side by side as can be.
 * @param {string[]} a
 * @param {string[]} b
 */
export function align(a, b) {
    let [start, aEnd, bEnd] = [0, a.length, b.length];
    while (start < aEnd && start < bEnd && a[start] === b[start]) start++;
    while (start < aEnd && start < bEnd && a[aEnd - 1] === b[bEnd - 1]) [aEnd, bEnd] = [aEnd - 1, bEnd - 1];
    const pairs = commonPairs(a.slice(start, aEnd), b.slice(start, bEnd)).map(([i, j]) => [i + start, j + start]);

    const rows = [];
    let [i, j] = [0, 0];
    for (const [nextI, nextJ] of [...pairs, [aEnd, bEnd], [a.length, b.length]]) {
        while (i < nextI || j < nextJ) rows.push([i < nextI ? i++ : -1, j < nextJ ? j++ : -1]);
    }
    return rows;
}

/** A browser would break a line in the middle of "->". @param {string} code */
export const withWholeArrows = (code) =>
    code.split(/(->)/).map((part, i) => (i % 2 ? html('span', { class: 'whole' }, part) : part));

/**
 * Both texts, each with the words marked that the other lacks.
 * @param {string} oldText
 * @param {string} newText
 */
export function markDifferences(oldText, newText) {
    const words = [oldText, newText].map((text) => text.match(/\w+|\s+|->|[<>=!&|]+|./gsu) ?? []);
    const rows = align(words[0], words[1]);
    return words.map((own, side) => {
        const text = html('span');
        for (const pair of rows.filter((indices) => indices[side] >= 0)) {
            const word = own[pair[side]];
            const shared = word === words[1 - side][pair[1 - side]] || !word.trim();
            text.append(...(shared ? withWholeArrows(word) : [html('mark', {}, word)]));
        }
        text.normalize();
        return text;
    });
}
