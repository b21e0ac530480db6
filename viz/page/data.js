// The data that viz/report_data.c and viz/report.c write, and a diff's part of it linked up as a graph.

/** @import {Count} from './words.js' */

/**
 * @typedef {'same' | 'changed' | 'removed' | 'added' | 'unknown'} Status
 * @typedef {'old' | 'new'} Side
 *
 * The summary is described in docs/json.md. Here a long list is cut, and its length stands beside it.
 * @typedef {{name: string, states: Count, transitions: Count, deadlocks: Count, complete: boolean}} SideSize
 * @typedef {{what: string, group: number} & Record<`${Side}_${'file' | 'text'}`, string | null>
 *     & Record<`${Side}_${'line' | 'last_line'}`, number | null>} Edit
 * @typedef {{side: Side, file: string, line: number | null, rule: string, edited: boolean, transitions: Count,
 *     indirect?: number, rules?: {side: Side, rule: string, line: number}[],
 *     example: {side: Side, source: number | string, label: string, target: number | string} | null}} Blame
 * @typedef {{property: string, process: string | null, verdict: string, fair?: string | null,
 *     vacuous?: boolean | null, notes: string[], trace: string[] | null}} Result
 * @typedef {{property: string, change: string, side: Side, old_on_new?: Result | null} & Record<Side, Result | null>
 *     & Partial<Record<`${Side}_meaning`, string | null>>} Check
 * @typedef {{process: string, different: boolean | null} & Record<Side, string | null>} Process
 * @typedef {{state: number | string, kept: string[], kept_count?: number, dropped: string, fault: string,
 *     property: string | null, cycle: object | null}} Culprit
 * @typedef {{sound: boolean | null, reduction: string | null, preserve: string[], subgraph: boolean | null,
 *     kept: Record<string, boolean | null>, labels_lost: string[], labels_lost_count?: number,
 *     deferred: {event: string, in_favour_of: string, transitions: number}[], culprit?: Culprit | null,
 *     verdicts?: {kept: boolean | null, unreduced: string | null}[], unchecked?: string[]}} Audit
 * @typedef {object} Summary
 * @property {string} headline
 * @property {boolean | null} different
 * @property {SideSize} old
 * @property {SideSize} new
 * @property {Record<Status, Count>} states
 * @property {Record<Status, Count>} transitions
 * @property {number | null} bound
 * @property {string} [engine]
 * @property {object} [sample] of a contents diff
 * @property {Record<`${Side}_only`, string[]>} [varying]
 * @property {Record<`${Side}_only`, string[]> & Partial<Record<`${Side}_only_count`, number>>} labels
 * @property {Record<`${Side}_only`, string[]>} variables
 * @property {{old: string, new: string, kind: string}[]} renames
 * @property {Edit[]} edits
 * @property {number} [edits_count]
 * @property {Blame[]} blame
 * @property {number} [blame_count]
 * @property {number} pattern_count
 * @property {Record<`${Side}_has_own`, boolean | null>} traces
 * @property {boolean} mealy
 * @property {(Record<Side, string[]> & Partial<Record<`${Side}_count`, number>> & {side: Side})[]} disagreements
 * @property {number} [disagreements_count]
 * @property {boolean} disagreements_complete
 * @property {number | null} [unreachable_disagreements]
 * @property {string | null} [process]
 * @property {Process[]} [processes]
 * @property {string[]} [uncompared]
 * @property {number} [uncompared_count]
 * @property {(Record<Side, string | null> & {attribute: string, of: string})[]} [unread]
 * @property {string[]} [observed]
 * @property {number} [observed_count]
 * @property {string[]} [unobserved]
 * @property {number} [unobserved_count]
 * @property {Record<string, number>} [unchecked]
 * @property {Check[]} [checks]
 * @property {number} [checks_count]
 * @property {Audit} [audit]
 * @property {string} [growth]
 * @property {string | null} [findings]
 *
 * States are referred to by their ids; transitions, values and actions by their indices.
 * @typedef {{name: string, old_name: string | null, old: string | null, new: string | null, differs: boolean,
 *     observable: boolean}} Value
 * @typedef {{label: string, caption: string, rule: string | null, file: string | null, line: number, lines: number[]}}
 *     Action what a transition does on one side
 * @typedef {{id: number, status: Status, old: string | null, new: string | null, depth: number, fragment: number,
 *     degree: number, name: string, remarks: string, detail: string, values: number[]}} StoredState
 *     depth is -1 if it cannot be reached; remarks and detail are lines of text
 * @typedef {[source: number, target: number, fragment: number, Status, old: number, new: number, frontier: number]}
 *     StoredTransition
 * @typedef {{states: number[], transitions: number[], gaps: {from: number, to: number, steps: number}[]}} StoredScene
 * @typedef {{effect: string, actor?: string, line?: number | null}
 *     & Partial<Record<'statement' | 'partner' | 'output' | 'failure', string | null>>} StepWords
 * @typedef {{head: number, skipped: number, steps: number[], words: StepWords[]}} Path
 *     after the first `head` of its steps, `skipped` others are left out
 * @typedef {{step: number, events: {lifeline: number, text: string}[], message: boolean, effect: string | null,
 *     remark: string | null, status: Status | 'outcome'}} ChartCell viz/chart.h
 * @typedef {{side: Side, lifelines: {name: string, start: string}[], cells: ChartCell[]}} ChartSide
 * @typedef {{title: string, ending: string | null, side: number, length: number, finding: boolean,
 *     outcome: string | null, check: number | null, chart: ChartSide[]}} ListedTrail
 * @typedef {ListedTrail & {own: Path, other: Path, scenes: (StoredScene & {first: number})[]}} Trail
 *     one that lies in the graph; each scene shows the steps from its `first` to the next one's
 * @typedef {{id: number, pattern: string, description: string, alike: number, transitions: number, all_states: number,
 *     all_transitions: number, scene: StoredScene}} Pattern its smallest fragment, and the sums over all alike
 * @typedef {{side: Side, file: string, text: string | null}} Source no text if it is too long
 * @typedef {{states: number, transitions: number}} SceneSize
 * @typedef {object} Facts what pictures are chosen and labelled by, from viz/report_facts.c
 * @property {Record<'overview' | 'neighbourhood' | 'fragment', SceneSize>
 *     & Record<'radius' | 'longest_path' | 'steps_after_gap', number>} limits
 * @property {number[]} id_deltas by transition: its id less that of the one before
 * @property {Record<Side, {arrivals: number[], depths: number[]}>} trees by state: the last transition of a shortest
 *     path to it, or -1 if that is not held; and the length of the path, or -1 if there is none
 * @property {number[]} deadlocks
 * @property {Record<string, {input: string, output: string}>} mealy_labels those of the disagreements
 * @typedef {object} DiffData
 * @property {number} id
 * @property {string} title
 * @property {string | null} options
 * @property {[string, string]} sides
 * @property {SceneSize} size of the whole diff, or of its sample
 * @property {number} initial
 * @property {Summary} summary
 * @property {StoredScene & {title: string}} overview
 * @property {(Trail | ListedTrail)[]} trails
 * @property {number} trails_count
 * @property {Pattern[]} patterns
 * @property {Record<string, string>} occurrences the pattern of each unmatched fragment of which something is held
 * @property {StoredState[]} states
 * @property {Value[]} values
 * @property {StoredTransition[]} transitions
 * @property {(Action | null)[]} actions
 * @property {Source[]} sources
 * @property {(number | null)[]} blame_examples a transition for each entry of the blame, if it is held
 * @property {Facts} facts
 * @typedef {{id: number, parameter: string, checks: string}
 *     & Record<`${Side}_${'value' | 'states' | 'transitions' | 'deadlocks' | 'complete'}`, number>} SweepStep
 * @typedef {Record<'hash' | 'short_hash' | 'date' | 'author' | 'subject', string>
 *     & Record<'broke' | 'unsettled' | 'failing' | 'mended', string> & Record<'headline' | 'blame' | 'error', string | null>
 *     & Record<'diff_id' | 'different' | 'complete', number | null> & Record<'states' | 'transitions', Count | null>}
 *     Commit a row of the view `commits`
 * @typedef {{file: string, headline: string, shown: number, commits: Commit[]}} Log
 * @typedef {{sweep: SweepStep[], log?: Log, diffs: DiffData[]}} Report
 *
 * @typedef {Omit<StoredState, 'values'> & {values: Value[], deadlock: boolean, outgoing: Transition[],
 *     incoming: Transition[], arrivals: Partial<Record<Side, Transition>>, depths: Record<Side, number>}} State
 *     its transitions are in the order in which pictures take them: those that differ first, then by id
 * @typedef {{id: number, source: State, target: State, fragment: number, status: Status, old: Action | null,
 *     new: Action | null, frontier: boolean}} Transition
 */

/** @type {Side[]} */
export const SIDES = ['old', 'new'];

/** What stands before a label, so that colour is not the only sign. @type {Record<Status, string>} */
export const SIGNS = { same: '', changed: '', removed: '− ', added: '+ ', unknown: '? ' };

/** The status of what only one side has. @type {Record<Side, Status>} */
export const ONLY_ON = { old: 'removed', new: 'added' };

/** @type {(thing: State | Transition) => boolean} */
export const differs = (thing) => thing.status !== 'same';

/** @type {(thing: State | Transition) => boolean} */
export const isMatched = ({ status }) => status === 'same' || status === 'changed';

/** @type {(trail: Trail | ListedTrail) => trail is Trail} */
export const isInGraph = (trail) => 'own' in trail;

/** @type {(transition: Transition) => string} */
export const labelOf = ({ status, old: before, new: after }) =>
    status === 'changed' && before && after ? `${before.label} → ${after.label}` : ((after ?? before)?.caption ?? '');

/** For sorting: those that differ first, then the nearest to the start. @type {(a: Transition, b: Transition) => number} */
export const byInterest = (a, b) =>
    Number(differs(b)) - Number(differs(a)) || (a.source.depth >>> 0) - (b.source.depth >>> 0);

/**
 * @template T, K
 * @param {T[]} items
 * @param {(item: T) => K} keyOf
 */
export function groupBy(items, keyOf) {
    /** @type {Map<K, T[]>} */
    const groups = new Map();
    for (const item of items) {
        const key = keyOf(item);
        if (!groups.get(key)?.push(item)) groups.set(key, [item]);
    }
    return groups;
}

/** The part of one diff that the report holds. */
export class Diff {
    /** @type {Map<number, State>} */
    #states = new Map();

    /** @param {DiffData} data */
    constructor(data) {
        this.data = data;
        this.summary = data.summary;
        this.sides = { old: data.sides[0], new: data.sides[1] };
        this.limits = data.facts.limits;
        const { trees, id_deltas: deltas } = data.facts;
        const deadlocks = new Set(data.facts.deadlocks);
        data.states.forEach((state, i) => {
            const values = state.values.map((index) => data.values[index]);
            const depths = { old: trees.old.depths[i], new: trees.new.depths[i] };
            const deadlock = deadlocks.has(state.id);
            this.#states.set(state.id, {
                ...state,
                values,
                depths,
                deadlock,
                outgoing: [],
                incoming: [],
                arrivals: {},
            });
        });
        this.states = [...this.#states.values()];
        this.initial = this.state(data.initial);
        let id = 0;
        /** @type {Transition[]} */
        this.transitions = data.transitions.map(([source, target, fragment, status, before, after, parts], i) => {
            id += deltas[i];
            const ends = { source: this.state(source), target: this.state(target) };
            return {
                id,
                ...ends,
                fragment,
                status,
                old: data.actions[before],
                new: data.actions[after],
                frontier: parts === 1,
            };
        });
        this.whole =
            !data.summary.sample &&
            this.states.length === data.size.states &&
            this.transitions.length === data.size.transitions;
        this.#link();
    }

    /** @param {number} id */
    state(id) {
        const state = this.#states.get(id);
        if (!state) throw new Error(`the report lacks state ${id}`);
        return state;
    }

    /** What a count of things in the graph leaves unsaid. */
    get extent() {
        return this.whole ? '' : ' in the part shown';
    }

    /**
     * The frontier's transitions of the rules or the label that an entry of the blame answers for.
     * @param {Blame} blame
     */
    blamedOn({ side, line, rule, rules = [{ side, rule, line: line ?? 0 }], example }) {
        const isOfRule = (/** @type {Transition} */ t) =>
            rules.some((r) => t[r.side]?.rule === r.rule && t[r.side]?.line === r.line);
        return this.transitions.filter(
            (t) => t.frontier && (line === null ? t[side]?.label === (example?.label ?? rule) : isOfRule(t)),
        );
    }

    /** Its example, or none if that is not held. @param {Blame} blame */
    exampleOf(blame) {
        const index = this.data.blame_examples[this.summary.blame.indexOf(blame)];
        return index === null ? [] : [this.transitions[index]];
    }

    /** @param {Status} status */
    describe(status) {
        const { old: before, new: after } = this.sides;
        const words = { same: 'in both', removed: `only in ${before}`, added: `only in ${after}` };
        return { ...words, changed: 'changed', unknown: 'beyond a bound' }[status];
    }

    /** Gives each state its transitions and its arrivals. */
    #link() {
        const ordered = [...this.transitions].sort((a, b) => Number(differs(b)) - Number(differs(a)) || a.id - b.id);
        for (const transition of ordered) {
            transition.source.outgoing.push(transition);
            transition.target.incoming.push(transition);
        }
        for (const side of SIDES) {
            for (const index of this.data.facts.trees[side].arrivals) {
                if (index >= 0) this.transitions[index].target.arrivals[side] = this.transitions[index];
            }
        }
    }
}
