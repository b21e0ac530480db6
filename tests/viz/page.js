// Reports, used as a reader would use them. tests/viz/browser runs this.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import test from 'node:test';

import { button, count, launchChromium, STACKS, textOf, withReport } from './reports.js';

const tests = {
    async 'it opens on the answer'(page) {
        assert.match(await textOf(page, '.code-line.removed mark'), /^ifa$/);
        assert.match(await textOf(page, '.code-line.added mark'), /^if$/);
        assert.match(await textOf(page, '.blame tbody tr'), /stack-\w+\.csp:(8|15)/);
        assert.match(await textOf(page, '.counts'), /old4381,120.*new1,1022,642/);
        assert.ok((await page.locator('.chips').first().boundingBox()).y < 850);
        assert.equal(await count(page, '.sources .edited'), 4);
    },

    async 'a click on a state shows its values, and one on its "more" draws more'(page) {
        await page.locator('.graph .node.initial .name').click();
        assert.match(await textOf(page, '.inspector h3'), /State 0\/0/);
        assert.match(await textOf(page, '.inspector .values'), /HL\[1\]0/);
        const arrows = await count(page, '.graph .viewport .arrow');
        await page.locator('.graph .node .more').first().click();
        assert.ok((await count(page, '.graph .viewport .arrow')) > arrows);
    },

    async 'the keys step through a witness, and the graph, the values and the sources follow'(page) {
        await button(page, 'Step through').first().click();
        assert.equal(await textOf(page, '.graph .node.selected .name'), '0/0');
        await page.keyboard.press('ArrowRight');
        assert.match(await textOf(page, '.counter'), /^step 1 of/);
        assert.notEqual(await textOf(page, '.graph .node.selected .name'), '0/0');
        assert.ok(await count(page, '.sources .selected'));
        await page.keyboard.press('End');
        assert.match(await textOf(page, '.counter'), /^step (\d+) of \1$/);
        assert.match(
            await textOf(page, '.inspector h3'),
            new RegExp(await textOf(page, '.graph .node.selected .name')),
        );
        assert.ok(await count(page, '.inspector .written'));
        const [node, room] = await Promise.all(
            ['.graph .node.selected', '.viewport'].map((s) => page.locator(s).boundingBox()),
        );
        assert.ok(node.x > room.x && node.x + node.width < room.x + room.width);
    },

    async 'the views can be toggled'(page) {
        assert.equal(await count(page, '.graph .frame'), 0);
        await page.getByText('Fragmented', { exact: true }).click();
        assert.ok((await count(page, '.graph .frame')) && (await count(page, '.graph .node.copy')));
        assert.ok(await count(page, '.graph .node.box'));
        await page.getByLabel('Hide matched').check();
        assert.equal(await count(page, '.graph .node.box'), 0);
        await page.getByText('Normal', { exact: true }).click();
        assert.equal(await count(page, '.viewport .arrow.same'), 0);
        await page.getByLabel('Hide matched').uncheck();
        assert.ok(await count(page, '.viewport .arrow.same'));
    },

    async 'a line shows its transitions, and a transition its line'(page) {
        await page.locator('.sources td.added[data-line="8"]').click();
        assert.match(await textOf(page, '.caption'), /line 8 of stack-racy/);
        assert.ok(await count(page, '.viewport .arrow.added.highlighted'));
        await button(page, 'Overview').click();
        await button(page, 'Fit').click();
        assert.equal(await count(page, '.sources .selected'), 0);
        await page.locator('.viewport .arrow.added text').first().click();
        assert.match(await textOf(page, '.inspector'), /only in new.*stack-racy\.csp:\d+/s);
        assert.ok(await count(page, '.sources .added.selected'));
    },

    async 'the graph can be dragged and zoomed'(page) {
        await page.getByRole('link', { name: 'Graph and sources' }).click();
        const place = () => page.locator('.graph .node.initial').boundingBox();
        const [before, room] = [await place(), await page.locator('.viewport').boundingBox()];
        await page.mouse.move(room.x + 5, room.y + 5);
        await page.mouse.down();
        await page.mouse.move(room.x + 55, room.y + 5, { steps: 3 });
        await page.mouse.up();
        assert.equal(Math.round((await place()).x - before.x), 50);
        await page.keyboard.press('+');
        assert.ok((await place()).width > 1.2 * before.width);
    },

    async 'labels, states and values can be searched for'(page) {
        const search = page.getByRole('searchbox');
        await search.fill('POP.1.0');
        assert.match(await textOf(page, '.viewport .arrow.highlighted text'), /pop\.1\.0/);
        await search.fill('0/0');
        assert.match(await textOf(page, '.inspector h3'), /State 0\/0/);
        await search.fill('H=2 HL[0]=1');
        assert.match(await textOf(page, '.inspector .values'), /H22HL\[0\]11/);
        await search.fill('nothing like it');
        assert.match(await textOf(page, '.context'), /No state.*No transition/s);
    },

    async 'a pattern opens in the graph'(page) {
        assert.match(await textOf(page, '.pattern strong'), /^× \d+$/);
        await page.locator('.pattern').first().click();
        assert.match(await textOf(page, '.caption'), /^Fragment \d+/);
    },

    async 'the page follows the system into the dark, and a button brings it back'(page) {
        const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
        const light = await background();
        await page.emulateMedia({ colorScheme: 'dark' });
        await page.waitForSelector('html[data-theme=dark]');
        assert.notEqual(await background(), light);
        await button(page, 'Light / dark').click();
        assert.equal(await background(), light);
    },
};

/** Clicks everything that can be clicked, as far as the first few of each kind. */
function clickEverything() {
    const kinds = [
        '.answer button',
        '.pattern',
        '.toolbar button',
        '.toolbar input',
        '.viewport [role]',
        'aside button',
    ];
    for (const kind of [...kinds, '.sources td', ...kinds.reverse()]) {
        for (let i = 0; i < 12; i++) {
            document.querySelectorAll(kind)[i]?.dispatchEvent(new MouseEvent('click', { bubbles: true }));
        }
    }
}

test('the report', async (t) => {
    const browser = await launchChromium();
    const check = (name, words, files, use) => t.test(name, () => withReport(browser, words, files, use));
    try {
        for (const [name, use] of Object.entries(tests)) await check(name, ['diff', ...STACKS], {}, use);

        const counter = (y) => `#define N 3; var x; var y = ${y}; P() = [x < N] up{x++;} -> P();`;
        const counters = { 'old.csp': counter(1), 'new.csp': counter(2) };
        await check('values that differ are marked', ['diff', 'old.csp', 'new.csp'], counters, async (page) => {
            await page.locator('.graph .node.changed .name').first().click();
            assert.deepEqual(await page.locator('.values .differs mark').allTextContents(), ['1', '2']);
        });

        const starts = { 'old.csp': 'var x = 0;\nP() = [x < 2] up{x++;} -> P();' };
        starts['new.csp'] = starts['old.csp'].replace('0', '1');
        await check('a blamed declaration shows an example', ['diff', 'old.csp', 'new.csp'], starts, async (page) => {
            await button(page, 'variable x').first().click();
            assert.match(await textOf(page, '.viewport .arrow.highlighted text'), /up/);
        });

        await check(
            'a sweep has a plot, and its steps can be chosen',
            ['sweep', 'old.csp', '--vary', 'N=1..4'],
            counters,
            async (page) => {
                assert.equal(await count(page, '.plot .states circle'), 4);
                assert.match(await textOf(page, '.answer + header p'), /N = 3 → 4/);
                assert.equal(await count(page, '.code-line'), 0);
                await button(page, '1 → 2').click();
                assert.match(await textOf(page, '.answer + header p'), /N = 1 → 2/);
            },
        );

        const swept = ['sweep', 'old.csp', '--vary', 'N=1..4', '--never', 'x == 3'];
        await check('a sweep opens on the step at which a property breaks', swept, counters, async (page) => {
            assert.match(await textOf(page, 'h1'), /never x == 3 breaks at N = 3/);
            assert.match(await textOf(page, '[aria-current]'), /2 → 3.*broken/);
        });

        const servers = ['basic', 'cached', 'leaky', 'wary'].map((name) => resolve(`examples/servers/${name}.dot`));
        await check('a family has its classes, its tests and its merge', ['family', ...servers], {}, async (page) => {
            assert.match(await textOf(page, '.likeness'), /Abasic, cached.*Bleaky.*Cwary/);
            assert.match(await textOf(page, '.replies'), /guesspassword.*leakywelcomedata.*warydenieddenied/);
            assert.equal(await count(page, '.dendrogram path'), 2);
            await page.getByRole('combobox').selectOption({ label: 'wary' });
            assert.doesNotMatch(await textOf(page, '.commits'), /password \/ welcome/);
            assert.match(await textOf(page, '.commits'), /password \/ denied/);
        });

        const history = { setup: resolve('examples/lock/make-history') };
        const log = ['log', 'lock.dve', '--never', 'A.cs && B.cs'];
        await check('a log opens on the commit that broke a property', log, history, async (page) => {
            assert.match(await textOf(page, '[aria-current]'), /Let B test early.*broke/);
            assert.match(await textOf(page, '.timeline + header'), /Let B test early.*1 property broke/);
            await button(page, 'Reword the guards').click();
            assert.match(await textOf(page, '.timeline + header'), /Reword the guards.*The text changed/);
        });

        const asserted = (limit, value, last) =>
            `var x; #define bad x > ${limit}; #define goal x == 1; P() = a -> P(); Q() = b{x = ${value};} -> Q();` +
            `#assert P() |= [] !bad; #assert Q() reaches goal; ${last}`;
        const restated = { 'old.csp': asserted(1, 0, '#assert Q() deadlockfree;'), 'new.csp': asserted(2, 1, '') };
        const gate = ['diff', 'old.csp', 'new.csp', '--check', '--equiv', 'strong'];
        await check('it says what was compared, and how each property changed', gate, restated, async (page) => {
            const answer = await textOf(page, '.answer');
            assert.match(answer, /P\(\)the sameQ\(\)differentshown in this report.*The values of x differ/);
            assert.match(answer, /P\(\) \|= \[\] !bad.*restated.*x > 1.*x > 2.*it is valid in the new/);
            assert.match(answer, /Q\(\) deadlockfree.*validnot asserteddropped.*reaches goalinvalidvalidreached/);
        });

        const ignored = {
            'full.aut': 'des (0,3,2)\n(0,spin,0)\n(0,work,1)\n(1,spin,1)\n',
            'reduced.aut': 'des (0,1,1)\n(0,spin,0)\n',
        };
        const audited = ['audit', 'full.aut', 'reduced.aut', '--never', 'work'];
        await check('an audit names the culprit', audited, ignored, async (page) => {
            const answer = await textOf(page, '.answer');
            assert.match(answer, /keeps spin, and drops work\. So it does not keep the verdict of never work/);
            assert.match(answer, /The cycle round which work is put off/);
            await page.evaluate(clickEverything);
        });

        const philosophers = resolve('examples/philosophers/philosophers.csp');
        await check('an audit says what was left out', ['audit', philosophers, '--por=local'], {}, async (page) => {
            assert.match(await textOf(page, '.shares'), /83 of 1,297.*1,572 of 4,968/);
            await page.evaluate(clickEverything);
        });

        await check(
            'a big diff says that only a part is held',
            ['diff', ...STACKS, '-D', 'N=3', '--max-states', '9000'],
            {},
            async (page) => {
                assert.match(await textOf(page, '.inspector'), /holds 4,000 of the/);
                assert.match(await textOf(page, '.answer'), /A bound cut/);
                await page.evaluate(clickEverything);
            },
        );

        await check(
            'two equal models leave nothing to hide',
            ['diff', 'old.csp', 'old.csp'],
            counters,
            async (page) => {
                await page.getByLabel('Hide matched').check();
                assert.match(await textOf(page, '.caption'), /All of this matched/);
                await page.evaluate(clickEverything);
            },
        );

        const wheels = (size) =>
            `active [40] proctype wheel() { byte n; do :: n = (n + 1) % (_pid -> 10 : ${size}) od }`;
        const larger = { 'old.pml': wheels(10), 'new.pml': wheels(11) };
        await check(
            'a contents diff shows exact counts and a sample',
            ['diff', 'old.pml', 'new.pml'],
            larger,
            async (page) => {
                assert.match(await textOf(page, '.counts'), /old1\.0×10\^40.*new1\.1×10\^40/);
                assert.equal(await page.locator('.counts .added').first().getAttribute('title'), `1${'0'.repeat(39)}`);
                assert.match(await textOf(page, '.answer'), /symbolic engine.*a sample of/);
                assert.match(await textOf(page, '.caption'), /in the sample/);
                await page.evaluate(clickEverything);
            },
        );

        const machine = (output) => `des (0,1,1)\n(0,"get(a/b) / ${output}",0)\n`;
        const machines = { 'old.aut': machine('yes'), 'new.aut': machine('no') };
        await check('a Mealy input may hold a slash', ['diff', 'old.aut', 'new.aut'], machines, async (page) => {
            assert.deepEqual(await page.locator('.answers tbody code').allTextContents(), ['get(a/b)', 'yes', 'no']);
        });

        const longer = ['diff', 'old.csp', 'old.csp', '--old-define', 'N=70', '--new-define', 'N=71'];
        await check('every step of a long trace can be shown', longer, counters, async (page) => {
            await button(page, 'Step through').first().click();
            for (let step = 1; step <= 71; step++) {
                await page.keyboard.press('ArrowRight');
                assert.match(await textOf(page, '.graph .node.selected .name'), new RegExp(`/${step}$`));
            }
        });

        const label = '</script><img src=x onerror=alert(1)> {{script}} &lt;';
        const files = {
            '<i>.aut': 'des (0,1,2)\n(0,"go",1)\n',
            'new.aut': `des (0,2,2)\n(0,"go",1)\n(1,"${label}",0)\n`,
        };
        await check('labels and file names stay text', ['diff', '<i>.aut', 'new.aut'], files, async (page) => {
            assert.equal(await textOf(page, '.chip.added'), `+ ${label}`);
            assert.match(await page.title(), /^<i>\.aut/);
            await page.evaluate(clickEverything);
            assert.equal(await count(page, 'img, i'), 0);
        });
    } finally {
        await browser.close();
    }
});
