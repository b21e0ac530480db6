// The patterns of the unmatched fragments, each as a small picture with its count.
import { folded } from './cards.js';
import { html, svg } from './dom.js';
import { drawPanel } from './drawing.js';
import { fragmentPanel } from './figure.js';
import { storedScene } from './scene.js';
import { counted, grouped } from './words.js';

/** @import {Visit} from './cards.js' */
/** @import {Diff, Pattern} from './data.js' */

/**
 * @param {Diff} diff
 * @param {Pattern} pattern
 * @param {Visit} visit
 */
function patternCard(diff, pattern, visit) {
    const scene = storedScene(diff, '', pattern.scene);
    const panel = fragmentPanel(diff, scene, pattern.id);
    const { element, width, height } = panel.nodes.length ? drawPanel(panel) : { element: null, width: 0, height: 0 };
    const sizes = [
        pattern.all_states && counted(pattern.all_states, 'state'),
        counted(pattern.all_transitions, 'transition'),
    ];
    const total = sizes.filter(Boolean).join(' and ') + (pattern.alike > 1 ? ' in all' : '');
    const part = scene.transitions.size < pattern.transitions ? '; only a part is drawn' : '';
    return html(
        'button',
        { class: 'pattern', style: `--width: ${width}px`, click: visit((explorer) => explorer.showPattern(pattern)) },
        html('span', {}, html('strong', {}, `× ${grouped(pattern.alike)}`), ` ${pattern.description}`),
        svg('svg', { viewBox: `0 0 ${width} ${height}`, width, height }, element),
        html('span', { class: 'quiet' }, total + part),
    );
}

/** @type {(diff: Diff, visit: Visit) => HTMLElement | null} */
export function galleryOf(diff, visit) {
    const [{ patterns }, count] = [diff.data, diff.summary.pattern_count];
    if (!patterns.length) return null;
    const cards = patterns.map((pattern) => patternCard(diff, pattern, visit));
    const which =
        count > patterns.length ? `the ${patterns.length} commonest of ${grouped(count)}` : 'the commonest first';
    return html(
        'section',
        { id: 'patterns' },
        html('h2', {}, 'Patterns'),
        html(
            'p',
            { class: 'quiet' },
            `The unmatched fragments by their shape, ${which}, each with its smallest. Grey states are matched ones.`,
        ),
        html('div', { class: 'gallery' }, ...cards),
        folded(cards, 9),
    );
}
