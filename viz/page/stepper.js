// Stepping through a trail: a witness, a counterexample or the way to a deadlock.
import { differs, SIDES, SIGNS } from './data.js';
import { html, reveal } from './dom.js';
import { storedScene } from './scene.js';
import { grouped } from './words.js';

/** @import {Diff, State, Statement, Trail, Transition} from './data.js' */
/** @import {Scene} from './scene.js' */

/**
 * @param {Diff} diff
 * @param {Trail} trail
 * @returns {{transition: Transition, label: string}[]}
 */
export function stepsOf(diff, trail) {
    return trail.own.steps.map((index) => {
        const transition = diff.transitions[index];
        return { transition, label: SIGNS[transition.status] + (transition[SIDES[trail.side]]?.caption ?? '') };
    });
}

/**
 * A step's label, and under it who ran which statement, and what that printed.
 * @param {Element} label
 * @param {Statement | undefined} ran
 */
function withStatement(label, ran) {
    if (!ran) return label;
    const place = ran.line ? `${ran.actor}, line ${ran.line}` : ran.actor;
    return html(
        'div',
        {},
        label,
        html('div', { class: 'quiet' }, `${place}: `, html('code', {}, ran.statement ?? '')),
        ran.partner && html('div', { class: 'quiet' }, `with ${ran.partner}`),
        ran.output && html('div', { class: 'quiet' }, 'printed: ', html('code', {}, ran.output)),
        ran.failure && html('div', {}, html('strong', {}, 'failed: '), html('code', {}, ran.failure)),
    );
}

export class Stepper {
    #diff;
    #trail;
    #arrive;
    #steps;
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
        const steps = stepsOf(diff, trail);
        const { skipped, statements } = trail.own;
        this.#steps = steps.map((step) => step.transition);
        const item = (/** @type {number} */ position, /** @type {Element} */ what) =>
            html('li', { click: () => this.go(position) }, html('span', {}, grouped(skipped + position)), what);
        this.#list = html(
            'ol',
            { class: 'steps' },
            item(0, html('em', {}, skipped ? 'the steps before are not in this report' : 'start')),
            ...steps.map(({ transition, label }, i) =>
                item(i + 1, withStatement(html('code', { class: transition.status }, label), statements[i])),
            ),
        );
        const difference = this.#steps.findIndex(differs);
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

    /** @param {number} position */
    go(position) {
        const { skipped, start } = this.#trail.own;
        this.#list.children[this.#position].removeAttribute('aria-current');
        this.#position = Math.max(0, Math.min(position, this.#steps.length));
        const item = this.#list.children[this.#position];
        item.setAttribute('aria-current', 'step');
        reveal(this.#list, item);
        const [taken, all] = [skipped + this.#position, skipped + this.#steps.length];
        this.#counter.textContent = `step ${grouped(taken)} of ${grouped(all)}`;
        const step = this.#position ? this.#steps[this.#position - 1] : undefined;
        this.#arrive(this.#scene(), step?.target ?? this.#diff.state(start), step);
    }

    /** The scene that has the current step. A long trail has several. */
    #scene() {
        const { title, scenes } = this.#trail;
        const index = scenes.filter(({ first }) => first < Math.max(1, this.#position)).length - 1;
        const scene = this.#scenes.get(index) ?? storedScene(this.#diff, title, scenes[index]);
        scene.highlighted = new Set(this.#steps.slice(scenes[index].first, scenes[index + 1]?.first));
        this.#scenes.set(index, scene);
        return scene;
    }
}
