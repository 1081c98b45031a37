import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { CHROMIUM, launchChromium } from './chromium.mjs';
import { startInScope } from './process.fixture.js';

type Reply = { status: number; body: string; type: string; headers?: Record<string, string> };

export const CHROMIUM_PROGRAMS = [CHROMIUM];

/** A real browser, with the network off. */
export function startChromium() {
  return startInScope(async ({ folder, keep }) => {
    const browser = await launchChromium(folder);
    keep({ stop: () => browser.close() });

    /** A tab, until the test ends. `problems` gathers all that it logs, throws or asks for besides `url`. */
    async function tabFor(url: string, options: BrowserContextOptions) {
      const page = await browser.newPage({ offline: true, locale: 'en-US', ...options });
      onTestFinished(() => page.close());
      const problems: string[] = [];
      page.on('console', (message) => problems.push(`console: ${message.text()}`));
      page.on('pageerror', (error) => problems.push(`thrown: ${error.stack}`));
      page.on('request', (request) => request.url() === url || problems.push(`request: ${request.url()}`));
      return { page, problems };
    }

    let opened = 0;
    return {
      /** Opens a page from a file. */
      async open(html: string, options: BrowserContextOptions = {}) {
        const file = join(folder, `${++opened}.html`);
        writeFileSync(file, html);
        const url = pathToFileURL(file).href;
        const tab = await tabFor(url, options);
        await tab.page.goto(url);
        return tab;
      },
      /** Opens the `/` of a server's routes. The test hands over each reply, so the network stays off. */
      async visit(answer: (target: string) => Promise<Reply>, options: BrowserContextOptions = {}) {
        const url = 'http://prescale.test/';
        const tab = await tabFor(url, options);
        await tab.page.route(`${url}**`, async (route) => {
          const asked = route.request().url();
          const { status, body, type, headers } = await answer(asked.slice(url.length - 1));
          return route.fulfill({ status, body, contentType: type, headers });
        });
        await tab.page.goto(url);
        return tab;
      },
    };
  });
}
