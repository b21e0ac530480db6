// The report's modules that need no page: the layout, the alignment of texts and the wrapping of labels.
import assert from 'node:assert/strict';
import test from 'node:test';

import { align } from '../../viz/page/align.js';
import { layOut } from '../../viz/page/layout.js';
import { wrap } from '../../viz/page/words.js';

/** Whole numbers below a limit, the same for the same seed. */
function randomFrom(seed) {
    return (limit) => (seed = (seed * 48271 + 11) % 2147483647) % limit;
}

const SLACK = 1e-6;
const overlap = (a, b) =>
    Math.min(a.x + a.width, b.x + b.width) > Math.max(a.x, b.x) + SLACK &&
    Math.min(a.y + a.height, b.y + b.height) > Math.max(a.y, b.y) + SLACK;

test('in a layout of any graph nothing overlaps, and each link joins its nodes', () => {
    for (let seed = 1; seed <= 300; seed++) {
        const below = randomFrom(seed);
        const size = () => ({ width: 20 + below(100), height: 15 + below(40) });
        const nodes = Array.from({ length: 1 + below(16) }, size);
        const links = Array.from({ length: below(30) }, () => ({
            ...size(),
            from: below(nodes.length),
            to: below(nodes.length),
        }));
        const layout = layOut(nodes, links);

        const areas = [...layout.nodes, ...layout.routes.map((route) => route.label)];
        areas.forEach((area, i) => {
            assert.ok(area.x >= -SLACK && area.x + area.width <= layout.width + SLACK, `seed ${seed}`);
            assert.ok(area.y >= -SLACK && area.y + area.height <= layout.height + SLACK, `seed ${seed}`);
            assert.ok(!areas.slice(0, i).some((other) => overlap(area, other)), `seed ${seed}`);
        });
        const touches = (x, y, node) =>
            Math.min(Math.abs(x - node.x), Math.abs(x - node.x - node.width)) < SLACK &&
            y > node.y &&
            y < node.y + node.height;
        layout.routes.forEach(({ path, tip }, i) => {
            const [x, y] = path.slice(1).split(/[ H]/).map(Number);
            assert.ok(!path.includes('NaN'), `seed ${seed}`);
            assert.ok(touches(x, y, layout.nodes[links[i].from]), `seed ${seed}`);
            assert.ok(touches(tip.x, tip.y, layout.nodes[links[i].to]), `seed ${seed}`);
        });
    }
});

test('a path is laid out as a straight line', () => {
    const nodes = [20, 50, 30, 40].map((height) => ({ width: 40, height }));
    const links = [0, 1, 2].map((from) => ({ from, to: from + 1, width: 30, height: 15 }));
    const middles = layOut(nodes, links).nodes.map(({ y, height }) => Math.round(y + height / 2));
    assert.deepEqual(middles, [25, 25, 25, 25]);
});

test('an alignment keeps the order, and pairs as many equal items as can be', () => {
    const longest = ([x, ...xs], [y, ...ys]) =>
        !x || !y ? 0 : x === y ? 1 + longest(xs, ys) : Math.max(longest([x, ...xs], ys), longest(xs, [y, ...ys]));
    for (let seed = 1; seed <= 300; seed++) {
        const below = randomFrom(seed);
        const texts = [0, 1].map(() => Array.from({ length: below(9) }, () => 'abc'[below(3)]));
        const rows = align(...texts);
        texts.forEach((text, side) => {
            assert.deepEqual(
                rows.map((row) => row[side]).filter((index) => index >= 0),
                [...text.keys()],
            );
        });
        assert.equal(rows.filter(([i, j]) => i >= 0 && texts[0][i] === texts[1][j]).length, longest(...texts));
    }
});

test('a label breaks after a blank or punctuation, and never inside a character', () => {
    assert.deepEqual(wrap('connect / ack.now', 12, 3), ['connect / ', 'ack.now']);
    assert.deepEqual(wrap('send.data.packet', 12, 3), ['send.data.', 'packet']);
    assert.deepEqual(wrap('𝛕𝛕𝛕𝛕𝛕𝛕𝛕', 3, 2), ['𝛕𝛕𝛕', '𝛕𝛕𝛕…']);
    assert.deepEqual(wrap('', 12, 3), ['']);
});
