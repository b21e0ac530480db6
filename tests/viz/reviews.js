// What a reviewer who has never seen the model must get from a report. tests/viz/browser runs this.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import test from 'node:test';

import { button, count, launchChromium, launchFirefox, STACKS, textOf, withReport } from './reports.js';

const search = (page, text) => page.getByRole('searchbox').fill(text);
const textsOf = (page, selector) => page.locator(selector).allTextContents();
const focused = (page) => page.evaluate(() => document.activeElement.textContent);
const aut = (states, ...edges) => `des (0,${edges.length},${states})\n${edges.map((edge) => `(${edge})\n`).join('')}`;

async function assertInView(page, selector) {
    const { x, y, width, height } = await page.locator(selector).first().boundingBox();
    const room = page.viewportSize();
    assert.ok(x >= 0 && y >= 0 && x + width <= room.width && y + height <= room.height, `${selector} is out of view`);
}

async function tabTo(page, pattern) {
    for (let presses = 0; !pattern.test(await focused(page)); presses++) {
        assert.ok(presses < 200, `Tab does not reach ${pattern}`);
        await page.keyboard.press('Tab');
    }
}

/** These run in both browsers. */
const onTheStacks = {
    async 'the finding is a chart, old beside new'(page) {
        assert.deepEqual(await textsOf(page, '.chart .side'), ['old', 'new']);
        assert.match(await textOf(page, '.chart tbody tr:last-child'), /cannot take this step.*6.*\+ pop\.1\.0/);
        await page.locator('.chart .event.added').click();
        assert.equal(await textOf(page, '.counter'), 'step 6 of 6');
    },

    async 'removed is red and added is green'(page) {
        const colourOf = (selector) =>
            page
                .locator(selector)
                .first()
                .evaluate((element) => getComputedStyle(element).color.match(/\d+/g).map(Number));
        for (let theme = 0; theme < 2; theme++) {
            const [removed, added] = [await colourOf('.counts .removed'), await colourOf('.counts .added')];
            assert.ok(removed[0] > removed[1] && added[1] > added[0]);
            await button(page, 'Light / dark').click();
        }
    },

    async 'the keyboard alone steps through a trace, reads a line and searches'(page) {
        await page.setViewportSize({ width: 1920, height: 1080 });
        await tabTo(page, /^Step through$/);
        await page.keyboard.press('Enter');
        for (let step = 1; step <= 6; step++) {
            await page.keyboard.press('ArrowRight');
            assert.equal(await textOf(page, '.counter'), `step ${step} of 6`);
            await page.keyboard.press('Shift+Tab');
        }
        await tabTo(page, /^\s*if \(HL/);
        await page.keyboard.press('ArrowDown');
        await page.keyboard.press('Enter');
        assert.match(await textOf(page, '.caption'), /line 9 of stack-racy/);
        await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
        await page.keyboard.press('/');
        await assertInView(page, '[type=search]');
        await page.keyboard.type('0/0');
        assert.match(await textOf(page, '.inspector h3'), /State 0\/0/);
    },

    async 'the arrows step wherever the focus is in the toolbar'(page) {
        await button(page, 'Step through').first().click();
        await page.getByLabel('Normal').focus();
        await page.keyboard.press('ArrowRight');
        await page.getByRole('searchbox').focus();
        await page.keyboard.press('ArrowRight');
        assert.equal(await textOf(page, '.counter'), 'step 2 of 6');
    },

    async 'a blamed line has the count that the blame gave, and says what that consists of'(page) {
        const blamed = await textOf(page, '.blame tbody td:last-child');
        await button(page, 'Push: ifa').click();
        const [all, indirect, own] = /(\d+) transitions are blamed on it.*?(\d+) only leave.*?(\d+) transitions listed/s
            .exec(await textOf(page, '.context'))
            .slice(1)
            .map(Number);
        assert.deepEqual([all, indirect + own], [Number(blamed), all]);
    },

    async 'a long list and a pattern lead on to the rest'(page) {
        await search(page, 'push.0.1');
        const all = Number(/(\d+) transitions/.exec(await textOf(page, '.context'))[1]);
        assert.ok(all > 40);
        while (await count(page, '.context button:text("Show")'))
            await page.locator('.context button:text("Show")').click();
        assert.equal(await count(page, '.context li'), all);
        await page.locator('.pattern').first().click();
        const first = await textOf(page, '.caption');
        await button(page, 'Next').click();
        await page.keyboard.press('Enter');
        assert.equal(
            await textOf(page, '.counter'),
            `occurrence 3 of ${(await textOf(page, '.pattern strong')).slice(2)}`,
        );
        assert.notEqual(await textOf(page, '.caption'), first);
    },

    async 'a search lands on its hit in any view, and says if it fails'(page) {
        for (const choose of [
            () => page.getByLabel('Hide matched').check(),
            () => page.getByText('Fragmented').click(),
        ]) {
            await choose();
            await search(page, '5/13');
            assert.equal(await textOf(page, '.graph .node.selected .name'), '5/13');
            await assertInView(page, '.graph .node.selected');
            await search(page, 'tau (Pop)');
            assert.ok(await count(page, '.viewport .arrow.same.highlighted'));
        }
        await search(page, 'nothing like it');
        assert.equal(await textOf(page, '.caption'), 'Nothing matches nothing like it');
        assert.equal(await count(page, '.graph .node'), 0);
    },

    async 'equal values stand in both columns'(page) {
        await search(page, '0/0');
        assert.deepEqual(await textsOf(page, '.values tr:has(th:text-is("H")) td'), ['0', '0']);
    },
};

const twoProcesses = (p, q) => `P() = ${p}; Q() = ${q}; #assert P() deadlockfree; #assert Q() deadlockfree;`;
const dump = (...values) =>
    `strict digraph DiskGraph {\n${values.map((x, i) => `${i} [label="/\\\\ x = ${x}"${i ? '' : ',style = filled'}]\n`).join('')}` +
    `${values
        .slice(1)
        .map((_, i) => `${i} -> ${i + 1} [label=""];\n`)
        .join('')}}`;
const moore = (output) =>
    `digraph { __start0 -> a; a [shape=record, label="{a | idle}"]; b [shape=record, label="{b | ${output}}"]; a -> b [label=go] }`;
const buffer = (last) => `var y = ${last}; channel c 2; P() = c!1 -> c!2 -> Stop;`;
const counter = '#define N 3; var x; P() = [x < N] up{x++;} -> P();';
const wheels = (size) => `active [9] proctype wheel() { byte n; do :: n = (n + 1) % (_pid -> 10 : ${size}) od }`;

/** A name, the command, its files, and the test. */
const others = [
    [
        'a property of a second process has its name, its notes, and its trace a click away',
        ['diff', 'old.csp', 'new.csp', '--check'],
        {
            'old.csp': twoProcesses('a -> P()', 'b -> Q()'),
            'new.csp': twoProcesses('a -> a -> Stop', 'b -> c -> Stop'),
        },
        async (page) => {
            assert.match(
                await textOf(page, '.answer'),
                /Q\(\) deadlockfreevalidinvalidbrokenIn new: it is then deadlocked/,
            );
            await button(page, 'Q() deadlockfree').click();
            await assertInView(page, '.chart .outcome');
            assert.deepEqual(await textsOf(page, '.chart :is(.event, .outcome):not(code)'), [
                'b',
                'c',
                'violates Q() deadlockfree',
            ]);
            await button(page, 'P() deadlockfree').click();
            await page.keyboard.press('End');
            assert.match(await textOf(page, '.graph .node.outcome'), /violates deadlockfree/);
        },
    ],
    [
        'the steps of TLC dumps show what changed',
        ['diff', 'old.dot', 'new.dot'],
        { 'old.dot': dump(0, 1, 2), 'new.dot': dump(0, 1, 2, 3) },
        async (page) => {
            assert.deepEqual((await textsOf(page, '.item .chip')).slice(0, 3), ['x=1', 'x=2', '+ x=3']);
            assert.match(await textOf(page, '.answer'), /Every trace of old, with its observed values, is one of new/);
        },
    ],
    [
        'a trace to a changed state names the part of a value that differs',
        ['diff', 'old.dot', 'new.dot'],
        { 'old.dot': dump('<<>>', '<<[to |-> 2]>>'), 'new.dot': dump('<<>>', '<<[to |-> 3]>>') },
        async (page) => assert.match(await textOf(page, '.item'), /to new:\s*x\[1\]\.to: 2 → 3\s*$/),
    ],
    [
        'nothing is proven by steps without labels or shared values',
        ['diff', 'old.dot', 'new.dot'],
        { 'old.dot': dump(0, 1), 'new.dot': dump(7, 7, 7).replaceAll('x =', 'y =') },
        async (page) => assert.doesNotMatch(await textOf(page, '.answer'), /proven/),
    ],
    [
        'a step marks what it changed, and not the components that move up',
        ['diff', 'old.csp', 'new.csp'],
        Object.fromEntries(
            ['Stop', 'e -> Stop'].map((end, i) => [
                i ? 'new.csp' : 'old.csp',
                `var go = false; V() = c{go = true} -> Skip; W() = [go] d -> ${end}; U() = a -> V() [] [go] b -> W();
                 S() = U() ||| (f -> U()) ||| (g -> U());`,
            ]),
        ),
        async (page) => {
            await button(page, 'Step through').first().click();
            for (let step = 0; step < (await count(page, '.steps li')) - 1; step++) {
                await page.keyboard.press('ArrowRight');
                assert.equal((await textsOf(page, '.values .written th')).filter((name) => name[0] === '@').length, 1);
            }
        },
    ],
    [
        'a very long witness has its start and its end',
        ['diff', 'old.csp', 'old.csp', '--old-define', 'N=120000', '--new-define', 'N=120001'],
        { 'old.csp': counter },
        async (page) => {
            assert.match(await textOf(page, '.item .chips'), /^up x=1up x=2up x=3… [\d,]+ steps ….*\+ up x=120001$/);
            await button(page, 'Step through').first().click();
            await page.keyboard.press('ArrowRight');
            assert.equal(await textOf(page, '.graph .node.selected .name'), '1/1');
            await page.keyboard.press('End');
            assert.equal(await textOf(page, '.counter'), 'step 120,001 of 120,001');
            await search(page, 'x=1');
            assert.match(await textOf(page, '.context'), /1 state in the part shown.*No transition in the part shown/s);
        },
    ],
    [
        'a Moore machine has its outputs',
        ['diff', 'old.dot', 'new.dot'],
        { 'old.dot': moore('tea'), 'new.dot': moore('soup') },
        async (page) =>
            assert.match(
                await textOf(page, '.answer'),
                /go output=soupThere old has output=tea, and new has output=soup/,
            ),
    ],
    [
        'a search takes a value with a blank, and keeps the sides apart',
        ['diff', 'old.csp', 'new.csp'],
        { 'old.csp': buffer(1), 'new.csp': buffer(2) },
        async (page) => {
            for (const [query, found] of [
                ['c=[1, 2]', '1 state: 1 in old, 1 in new'],
                ['c = [1,2] && y == 2', '1 state: 0 in old, 1 in new'],
                ['y=1', '3 states: 3 in old, 0 in new'],
                ['y=1 y=2', 'No state'],
            ]) {
                await search(page, query);
                assert.equal(await textOf(page, '.context h4'), found);
            }
        },
    ],
    [
        'the fragmented view has the changed transitions',
        ['diff', 'old.aut', 'new.aut'],
        { 'old.aut': aut(2, '0,a,1', '1,c(1),0'), 'new.aut': aut(2, '0,a,1', '1,c(2),0') },
        async (page) => {
            await page.getByText('Fragmented').click();
            assert.equal(await textOf(page, '.viewport .arrow.changed text'), 'c(1)/c(2)');
        },
    ],
    [
        'an audit under a bound says what was not checked, and accuses nothing',
        ['audit', resolve('examples/philosophers/philosophers.csp'), '--por=stubborn', '--max-states', '300'],
        {},
        async (page) => {
            const answer = await textOf(page, '.answer');
            assert.match(answer, /Not checked, since a bound cut full short: subgraph, deadlocks, labels\./);
            assert.match(answer, /keeps all tracesnonot required.*0 so far/);
            assert.equal(await count(page, '.answer .bad, .chart'), 0);
        },
    ],
    [
        "a sweep's table has the deadlocks and the properties of each value",
        ['sweep', 'old.csp', '--vary', 'N=1..3', '--never', 'x == 2', '--never', 'x == 1'],
        { 'old.csp': counter },
        async (page) => {
            assert.match(await textOf(page, '.scrolls thead'), /deadlocks.*never x == 2.*never x == 1/);
            const rows = await textsOf(page, '.scrolls tbody tr');
            assert.deepEqual(rows, ['1211validinvalid', '1 → 23+12+11brokeninvalid', '2 → 34+13+11invalidinvalid']);
        },
    ],
    [
        'large counts fit at 1280 pixels',
        ['diff', 'old.pml', 'new.pml'],
        { 'old.pml': wheels(10), 'new.pml': wheels(11) },
        async (page) => {
            await page.setViewportSize({ width: 1280, height: 800 });
            assert.match(await textOf(page, '.counts'), /9,900,000,000/);
            assert.ok(
                await page.locator('.card:has(.counts)').evaluate((card) => card.scrollWidth <= card.clientWidth),
            );
        },
    ],
];

async function review(t, browser, cases) {
    try {
        for (const [name, words, files, use] of cases) await t.test(name, () => withReport(browser, words, files, use));
    } finally {
        await browser.close();
    }
}

const stackCases = Object.entries(onTheStacks).map(([name, use]) => [name, ['diff', ...STACKS], {}, use]);

test('a review in Chromium', async (t) => review(t, await launchChromium(), [...stackCases, ...others]));
test('a review in Firefox', { skip: !process.env.FIREFOX }, async (t) => review(t, await launchFirefox(), stackCases));
