import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { CHROMIUM_PROGRAMS, startChromium } from '../../../../test/programs/chromium.fixture.js';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { tempFile } from '../cli.fixture.js';
import { findingsOf, fleetFile, pool, workload } from './fleet.fixture.js';

const MARKUP = '</script><b>x</b>';
const SCREENS = [
  { viewport: { width: 360, height: 740 }, colorScheme: 'dark' },
  { viewport: { width: 1280, height: 900 }, colorScheme: 'light' },
];

describeWith(CHROMIUM_PROGRAMS, 'the report of several workloads in a browser', () => {
  it.each([
    ['with a configuration', [workload(MARKUP), workload('code', { hour: 15 }, { pool: 'l4' })]],
    ['without one', [workload(MARKUP, { high: 20 })]],
    ['without a verdict', [workload(MARKUP, { days: 2 })]],
  ])('fits the screen and keeps names as text, %s', async (_, workloads) => {
    const [browser, report] = [await startChromium(), tempFile('report.html', '')];
    onTestFinished(() => browser.stop());
    const file = fleetFile([...workloads, workload('x'.repeat(60), { fails: true })], { pools: [pool()] });
    const { verdict } = await findingsOf(file, '--goal=1%', '--price=2.5', '--report', report);
    for (const screen of SCREENS) {
      const { page, problems } = await browser.open(readFileSync(report, 'utf8'), screen);
      expect(verdict.sentence).toContain(await page.locator('h1').textContent());
      expect(await page.locator('main').textContent()).toContain(MARKUP);
      expect(await page.locator('b').count()).toBe(0);
      const overflows = await page.evaluate(() =>
        [document.documentElement, ...document.querySelectorAll('.scrolls')].map(
          (one) => one.scrollWidth - one.clientWidth,
        ),
      );
      expect([Math.max(...overflows), problems]).toEqual([0, []]);
    }
  });
});
