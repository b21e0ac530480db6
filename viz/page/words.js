// Numbers and text for a person.

/** A count that a number would round is a string of digits. @typedef {number | string} Count */

const ROUNDED_DIGITS = 13;

/** "12,498", and from 10^12 on "7.2×10^23". @type {(count: Count) => string} */
export function grouped(count) {
    if (String(count).length < ROUNDED_DIGITS) return count.toLocaleString('en');
    const [first, carry] = Number(`0.${count}`).toExponential(1).split('e');
    return `${first}×10^${String(count).length + Number(carry)}`;
}

/** @type {(a: Count, b: Count) => Count} */
export function sum(a, b) {
    const digits = String(BigInt(a) + BigInt(b));
    return digits.length < ROUNDED_DIGITS ? Number(digits) : digits;
}

/** "1 state", "2,000 states". @type {(count: Count, noun: string) => string} */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

/** @type {(path: string) => string} */
export const baseName = (path) => path.replace(/^\S*\//, '');

/**
 * Lines of at most `width` characters, broken after punctuation where there is some; an ellipsis ends the last if
 * there would be more than `most`.
 * @param {string} text
 * @param {number} width
 * @param {number} most
 */
export function wrap(text, width, most) {
    const [whole, half] = [`.{1,${width}}`, `.{${width >> 1},${width - 1}}`];
    const lines = text.match(new RegExp(`${whole}$|${whole}?/ |${half}[ |]|${half}[,;._/(]|${whole}`, 'gmu')) ?? [''];
    return lines.length > most ? [...lines.slice(0, most - 1), `${lines[most - 1]}…`] : lines;
}
