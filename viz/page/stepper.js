// Stepping through a trail: a witness, a counterexample or the way to a deadlock.
import { differs, SIDES, SIGNS } from './data.js';
import { html, reveal } from './dom.js';
import { storedScene } from './scene.js';
import { counted, grouped } from './words.js';

/** @import {Diff, ListedTrail, Side, State, StepWords, Trail, Transition} from './data.js' */
/** @import {Scene} from './scene.js' */

/**
 * @typedef {StepWords & {transition: Transition, number: number, label: string}} Step
 *     where labels are empty, its effect stands in for one
 */

/** Its title, and the rest of a sentence. @type {(trail: ListedTrail) => string[]} */
export const sentenceOf = ({ title, length, ending }) => [
    title,
    `, in ${counted(length, 'step')}${ending ? `; ${ending}` : ''}.`,
];

/** The Moore outputs and the acceptance of a state. @type {(state: State, side: Side) => string} */
export const outputsOf = ({ values }, side) =>
    values
        .flatMap((value) => (value.observable && value[side] !== null ? [`${value.name}=${value[side]}`] : []))
        .join(' ');

/**
 * @param {Diff} diff
 * @param {Trail} trail
 * @returns {Step[]}
 */
export function stepsOf(diff, { own: { head, skipped, steps, words }, side }) {
    return steps.map((index, i) => {
        const transition = diff.transitions[index];
        const caption = transition[SIDES[side]]?.caption;
        const effect = words[i].effect || outputsOf(transition.target, SIDES[side]);
        return {
            ...words[i],
            transition,
            number: 1 + i + (i < head ? 0 : skipped),
            label: SIGNS[transition.status] + (caption || effect || '(no change)'),
            effect: caption ? effect : '',
        };
    });
}

/** Its label and its effect, and under those who ran which statement, and what that printed. @param {Step} step */
function wordsOf({ transition, label, effect, actor, line, statement, partner, output, failure }) {
    return html(
        'div',
        {},
        html('code', { class: transition.status }, label),
        effect && html('code', { class: 'quiet' }, ` ${effect}`),
        actor &&
            html(
                'div',
                { class: 'quiet' },
                line ? `${actor}, line ${line}: ` : `${actor}: `,
                html('code', {}, statement),
            ),
        partner && html('div', { class: 'quiet' }, `with ${partner}`),
        output && html('div', { class: 'quiet' }, 'printed: ', html('code', {}, output)),
        failure && html('div', {}, html('strong', {}, 'failed: '), html('code', {}, failure)),
    );
}

export class Stepper {
    #diff;
    #trail;
    #arrive;
    #steps;
    #items;
    #list;
    #counter = html('span', { class: 'counter', 'aria-live': 'polite' });
    /** How many of the steps have been taken. */
    #position = 0;
    /** @type {Map<number, Scene>} */
    #scenes = new Map();

    /**
     * @param {Diff} diff
     * @param {Trail} trail
     * @param {(scene: Scene, state: State, step?: Transition) => void} arrive
     */
    constructor(diff, trail, arrive) {
        this.#diff = diff;
        this.#trail = trail;
        this.#arrive = arrive;
        this.#steps = stepsOf(diff, trail);
        const { head, skipped } = trail.own;
        /** @type {(position: number, number: number, what: Element) => HTMLElement} */
        const item = (position, number, what) =>
            html('li', { click: () => this.go(position) }, html('span', {}, grouped(number)), what);
        this.#items = [
            item(0, 0, html('em', {}, 'start')),
            ...this.#steps.map((step, i) => item(i + 1, step.number, wordsOf(step))),
        ];
        this.#list = html('ol', { class: 'steps', tabindex: 0, 'aria-label': 'The steps' }, ...this.#items);
        const gap = html('li', { class: 'quiet' }, `… ${counted(skipped, 'step')}, which this report does not hold`);
        if (skipped) this.#items[head]?.after(gap);
        const difference = this.#steps.findIndex(({ transition }) => differs(transition));
        this.element = html(
            'div',
            { class: 'stepper' },
            html('h3', {}, trail.title),
            html(
                'p',
                { class: 'actions' },
                html('button', { title: 'Step back (←)', click: () => this.move(-1) }, '←'),
                html('button', { title: 'Step on (→)', click: () => this.move(1) }, '→'),
                this.#counter,
                difference >= 0 && html('button', { click: () => this.go(difference + 1) }, 'First difference'),
            ),
            this.#list,
            trail.ending && html('p', { class: 'quiet' }, `${trail.ending}.`),
        );
    }

    /** @param {number} steps */
    move(steps) {
        this.go(this.#position + steps);
    }

    focus() {
        this.#list.focus({ preventScroll: true });
    }

    /** Goes to the step with this number, or else to the last before it that is held. @param {number} number */
    goToStep(number) {
        this.go(this.#steps.filter((step) => step.number <= number).length);
    }

    /** @param {number} position */
    go(position) {
        this.#items[this.#position].removeAttribute('aria-current');
        this.#position = Math.max(0, Math.min(position, this.#steps.length));
        const item = this.#items[this.#position];
        item.setAttribute('aria-current', 'step');
        reveal(this.#list, item);
        const step = this.#position ? this.#steps[this.#position - 1] : undefined;
        this.#counter.textContent = `step ${grouped(step?.number ?? 0)} of ${grouped(this.#trail.length)}`;
        this.#arrive(this.#scene(), step?.transition.target ?? this.#diff.initial, step?.transition);
    }

    /** The scene that has the current step. A long trail has several. */
    #scene() {
        const { title, scenes, outcome, length } = this.#trail;
        const index = scenes.filter(({ first }) => first < Math.max(1, this.#position)).length - 1;
        const scene = this.#scenes.get(index) ?? storedScene(this.#diff, title, scenes[index]);
        const steps = this.#steps.slice(scenes[index].first, scenes[index + 1]?.first);
        const last = steps.at(-1);
        scene.highlighted = new Set(steps.map((step) => step.transition));
        if (outcome && (last?.number ?? 0) === length)
            scene.outcomes.set(last?.transition.target ?? this.#diff.initial, outcome);
        this.#scenes.set(index, scene);
        return scene;
    }
}
