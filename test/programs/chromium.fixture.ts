import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { CHROMIUM, launchChromium } from './chromium.mjs';
import { startInScope } from './process.fixture.js';

export const CHROMIUM_PROGRAMS = [CHROMIUM];

/** A real browser, with the network off. */
export function startChromium() {
  return startInScope(async ({ folder, keep }) => {
    const browser = await launchChromium(folder);
    keep({ stop: () => browser.close() });

    let opened = 0;
    return {
      /** Opens a page from a file, until the test ends. `problems` gathers all that it logs, throws or asks for. */
      async open(html: string, options: BrowserContextOptions = {}) {
        const file = join(folder, `${++opened}.html`);
        writeFileSync(file, html);
        const url = pathToFileURL(file).href;
        const page = await browser.newPage({ offline: true, locale: 'en-US', ...options });
        onTestFinished(() => page.close());
        const problems: string[] = [];
        page.on('console', (message) => problems.push(`console: ${message.text()}`));
        page.on('pageerror', (error) => problems.push(`thrown: ${error.stack}`));
        page.on('request', (request) => request.url() === url || problems.push(`request: ${request.url()}`));
        await page.goto(url);
        return { page, problems };
      },
    };
  });
}
