// Numbers and text for a person.

/** @type {(count: number) => string} */
export const grouped = (count) => count.toLocaleString('en');

/** "1 state", "2,000 states". @type {(count: number, noun: string) => string} */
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
