// What the tests of whole reports share.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

import playwright from 'playwright-core';

export const launchChromium = () =>
    playwright.chromium.launch({ executablePath: process.env.CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });

/** A stock Firefox can be driven only through WebDriver BiDi. */
export const launchFirefox = () => playwright._bidiFirefox.launch({ executablePath: process.env.FIREFOX });

export const STACKS = ['atomic', 'racy'].map((kind) => resolve(`examples/stack/stack-${kind}.csp`));

/** Writes the files, runs the script `setup` if there is one, makes a report, and gives `use` the page. The page must
 * log nothing and ask for nothing. */
export async function withReport(browser, words, { setup, ...files }, use) {
    const folder = mkdtempSync(join(tmpdir(), 'specdiff-'));
    const page = await browser.newPage({ viewport: { width: 1400, height: 850 } });
    try {
        for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
        if (setup) assert.equal(spawnSync(setup, { cwd: folder }).status, 0);
        const run = spawnSync(process.env.SPECDIFF, [...words, '-o', 'report.html'], { cwd: folder, encoding: 'utf8' });
        assert.ok([0, 1, 3].includes(run.status), run.stderr);
        const address = pathToFileURL(join(folder, 'report.html')).href;
        const troubles = [];
        page.setDefaultTimeout(20000);
        page.on('console', (message) => troubles.push(message.text()));
        page.on('pageerror', (error) => troubles.push(error.stack));
        page.on('request', (request) => request.url() === address || troubles.push(request.url()));
        await page.goto(address);
        assert.deepEqual(troubles, []);
        await use(page);
        assert.deepEqual(troubles, []);
    } finally {
        await page.close();
        rmSync(folder, { recursive: true });
    }
}

export const count = (page, selector) => page.locator(selector).count();
export const textOf = (page, selector) => page.locator(selector).first().textContent();
export const button = (page, name) => page.getByRole('button', { name, exact: true });
