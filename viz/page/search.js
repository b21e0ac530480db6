// Finding transitions by label, and states by number or by their values.
import { differs, labelOf, SIDES } from './data.js';

/** @import {Diff, Side, State, Value} from './data.js' */

/** @type {(text: string | null) => string | undefined} */
const withoutBlanks = (text) => text?.replace(/\s+/g, '');

/**
 * Splits a query such as "H=1 q=[1, 2]" before each name of a variable that is followed by `=`. So a value may hold
 * blanks, and even `=`. There are no terms unless the query starts with one.
 * @param {Value[]} values
 * @param {string} query
 */
function termsOf(values, query) {
    const names = [...new Set(values.flatMap(({ name, old_name: old }) => (old ? [name, old] : [name])))];
    if (!names.length) return [];
    const anyName = names.map((name) =>
        name.replace(/\W/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`),
    );
    const [before, ...parts] = query.split(
        new RegExp(`(?:^|\\s*&&\\s*|\\s+and\\s+|\\s+)(${anyName.join('|')})\\s*==?`),
    );
    return before ? [] : parts.flatMap((name, i) => (i % 2 ? [] : [{ name, wanted: withoutBlanks(parts[i + 1]) }]));
}

/**
 * A state is found by its name on a side, by "old/new", or by terms "name=value" that all hold on one side.
 * A transition is found by any part of its label, in any letter case.
 * @param {Diff} diff
 * @param {string} query
 */
export function search(diff, query) {
    const terms = termsOf(diff.data.values, query);
    const finders = SIDES.map((side) => {
        const sets = terms.map(({ name, wanted }) => {
            const named = diff.data.values.filter((value) => value.name === name || value.old_name === name);
            return new Set(named.filter((value) => withoutBlanks(value[side]) === wanted));
        });
        return (/** @type {State} */ state) =>
            state[side] === query || (sets.length > 0 && sets.every((set) => state.values.some((v) => set.has(v))));
    });
    const name = query.replace(/^-\//, '–/').replace(/\/-$/, '/–');
    /** @type {{state: State, sides: Side[]}[]} */
    const hits = diff.states
        .map((state) => ({
            state,
            sides: SIDES.filter((side, i) => state[side] !== null && (state.name === name || finders[i](state))),
        }))
        .filter(({ sides }) => sides.length);
    const part = query.toLowerCase();
    return {
        hits: hits.sort((a, b) => Number(differs(b.state)) - Number(differs(a.state)) || a.state.depth - b.state.depth),
        transitions: diff.transitions.filter((transition) => labelOf(transition).toLowerCase().includes(part)),
    };
}
