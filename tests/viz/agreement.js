// The report's page against the pictures: asked for the same thing, both must show the same states and transitions.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import test from 'node:test';

import { Diff, differs } from '../../viz/page/data.js';
import { sceneOfFragment, sceneOfNeighbourhood, sceneOfTransitions, storedScene } from '../../viz/page/scene.js';

const folder = mkdtempSync(join(tmpdir(), 'specdiff-'));
test.after(() => rmSync(folder, { recursive: true }));

function specdiff(...words) {
    const run = spawnSync(process.env.SPECDIFF, words.map(String), { cwd: folder, encoding: 'utf8' });
    assert.ok([0, 1, 3].includes(run.status), run.stderr);
    return run.stdout;
}

const read = (name) => readFileSync(join(folder, name), 'utf8');
const query = (sql) => JSON.parse(specdiff('query', 'run.db', '--json', '--sql', sql));

/** Stores a diff in run.db, and gives what its report holds. */
function reportOf(...words) {
    specdiff(...words, '-o', 'run.db', '-o', 'report.html');
    return new Diff(JSON.parse(/<script id="data"[^>]*>([^<]*)/.exec(read('report.html'))[1]).diffs[0]);
}

/** The report of two lists of [source, label, target]. */
function reportOfEdges(states, sides, ...options) {
    sides.forEach((edges, i) => {
        const lines = edges.map(([source, label, target]) => `(${source},"${label}",${target})\n`);
        writeFileSync(join(folder, `${i}.aut`), `des (0,${edges.length},${states})\n${lines.join('')}`);
    });
    return reportOf('diff', '0.aut', '1.aut', ...options);
}

/** A random graph with parallel transitions, against a copy with some edits. */
function randomReport(seed) {
    const below = (limit) => (seed = (seed * 48271 + 11) % 2147483647) % limit;
    const edges = Array.from({ length: 300 }, (_, i) => [Math.floor(i / 3), `a${below(5)}`, below(100)]);
    edges.push(...edges.filter(() => !below(4)).map(([source, , target]) => [source, `b${below(3)}`, target]));
    return reportOfEdges(
        100,
        [0, 1].map(() => edges.filter(() => below(12))),
    );
}

/** Chains that differ in their last step, which is number `length`. */
function chainReport(length) {
    const chain = (last) => Array.from({ length }, (_, i) => [i, i + 1 < length ? 'a' : last, i + 1]);
    const tail = Array.from({ length: 50 }, (_, i) => [length + i, 'z', length + i + 1]);
    return reportOfEdges(
        length + 51,
        [
            [...chain('b'), ...tail],
            [...chain('c'), ...tail],
        ],
        '--match',
        'ids',
    );
}

/** The ids of the states that `viz` draws, in the order in which it chose them, and the ends of its arrows. */
function pictureOf(...options) {
    specdiff('viz', 'run.db', ...options, '-o', 'picture.dot');
    const dot = read('picture.dot');
    const states = [];
    for (const [, node, id] of dot.matchAll(/^\s*n(\d+)\s+\[[^]*?tooltip="\w+ state, id (\d+)/gm))
        states[node] = Number(id);
    const arrows = [...dot.matchAll(/^\s*n(\d+) -> n(\d+)\s+\[([^]*?)\];$/gm)].map(([, tail, head, attributes]) =>
        (attributes.includes('dir=back') ? [head, tail] : [tail, head]).map((node) => states[node]).join(),
    );
    return { states, arrows: new Set(arrows.filter((ends) => new Set(ends.split(',')).size > 1)) };
}

/** The same of a scene. Loops are left out of both, since a picture may list them inside their states. */
function shapeOf({ states, transitions, gaps }) {
    const ends = [
        ...[...transitions].map(({ source, target }) => [source, target]),
        ...gaps.map(({ from, to }) => [from, to]),
    ];
    return {
        states: [...states].map(({ id }) => id),
        arrows: new Set(ends.filter(([a, b]) => a !== b).map(([a, b]) => `${a.id},${b.id}`)),
    };
}

const REPORTS = {
    'the stacks': () =>
        reportOf('diff', ...['atomic', 'racy'].map((kind) => resolve(`examples/stack/stack-${kind}.csp`))),
    'an audit': () => reportOf('audit', resolve('examples/philosophers/philosophers.csp'), '--por=local'),
    'a random graph': () => randomReport(1),
    'another random graph': () => randomReport(2),
};

for (const [name, make] of Object.entries(REPORTS)) {
    test(`the page and the pictures agree on ${name}`, () => {
        const diff = make();
        assert.ok(diff.whole && diff.data.trails.length);
        assert.deepEqual(shapeOf(storedScene(diff, '', diff.data.overview)), pictureOf('--view', 'normal'));
        diff.data.trails.forEach(({ scenes: [scene] }, i) =>
            assert.deepEqual(shapeOf(storedScene(diff, '', scene)), pictureOf('--witness', i + 1)),
        );
        for (let i = 0; i < diff.states.length; i += Math.ceil(diff.states.length / 25)) {
            const state = diff.states[i];
            assert.deepEqual(shapeOf(sceneOfNeighbourhood(diff, state)), pictureOf('--around', state.id));
        }
        for (const { id, state } of query(
            'SELECT id, state FROM fragments WHERE states ORDER BY states DESC LIMIT 8',
        )) {
            assert.deepEqual(shapeOf(sceneOfFragment(diff, diff.state(state))), pictureOf('--fragment', id));
        }
        for (const row of query('SELECT id, old_parent, new_parent, old_deadlock, new_deadlock FROM states')) {
            const { arrivals, deadlock } = diff.state(row.id);
            assert.deepEqual(
                [arrivals.old?.source.id ?? null, arrivals.new?.source.id ?? null],
                [row.old_parent, row.new_parent],
            );
            assert.equal(deadlock, Boolean(row.old_deadlock || row.new_deadlock));
        }
    });
}

test('the page cuts the path to a difference where the overview does', () => {
    for (const length of [1, 4, 10, 11, 12, 30]) {
        const diff = chainReport(length);
        const overview = storedScene(diff, '', diff.data.overview);
        const scene = sceneOfTransitions(diff, '', diff.transitions.filter(differs));
        assert.deepEqual(shapeOf(scene), shapeOf(overview));
        assert.deepEqual(...[scene, overview].map(({ gaps }) => gaps.map(({ steps }) => steps)));
    }
});

test('each step of a long trail is in its scene, after a gap for the steps before', () => {
    for (const length of [39, 40, 60, 100]) {
        const [{ own, scenes }] = chainReport(length).data.trails;
        assert.equal(own.steps.length, length);
        own.steps.forEach((step, i) => {
            const { transitions, gaps, first } = scenes.findLast((scene) => scene.first <= i);
            assert.ok(transitions.includes(step));
            assert.equal(gaps[0]?.steps ?? 0, first);
        });
    }
});
