// Finding transitions by label, and states by number or by their values.
import { differs, labelOf, SIDES } from './data.js';

/** @import {Diff, State, Value} from './data.js' */

/**
 * The values that a term such as "H=1" or "P_0=CS" asks for.
 * @param {Diff} diff
 * @param {string} term
 * @returns {Set<Value>}
 */
function valuesFor(diff, term) {
    const [, name, wanted] = /^(.+?)==?(.*)$/.exec(term) ?? [];
    const named = diff.data.values.filter((value) => value.name === name || value.old_name === name);
    return new Set(named.filter((value) => SIDES.some((side) => value[side] === wanted)));
}

/**
 * A state is found by its name on either side, by "old/new", or by terms "name=value" that all hold of it.
 * A transition is found by any part of its label, in any letter case.
 * @param {Diff} diff
 * @param {string} query
 */
export function search(diff, query) {
    const terms = query.replace(/\s*(==?)\s*/g, '$1').split(/(?:\s|&&)+/);
    const wanted = terms.map((term) => valuesFor(diff, term));
    const holds = (/** @type {State} */ state) => wanted.every((values) => state.values.some((v) => values.has(v)));
    const name = query.replace(/^-\//, '–/').replace(/\/-$/, '/–');
    const states = diff.states.filter((state) => [state.name, state.old, state.new].includes(name) || holds(state));
    const part = query.toLowerCase();
    return {
        states: states.sort((a, b) => Number(differs(b)) - Number(differs(a)) || a.depth - b.depth),
        transitions: diff.transitions.filter((transition) => labelOf(transition).toLowerCase().includes(part)),
    };
}
