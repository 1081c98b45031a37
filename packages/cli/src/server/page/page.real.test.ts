import { afterAll, beforeAll, expect, it } from 'vitest';
import { CHROMIUM_PROGRAMS, startChromium } from '../../../../../test/programs/chromium.fixture.js';
import { describeWith } from '../../../../../test/programs/process.fixture.js';
import { answer } from '../routes.js';
import { examples, MARKUP, viewAfter, withStatus } from '../served.fixture.js';

const SCREENS = { wide: { width: 1280, height: 800 }, narrow: { width: 360, height: 740 } };
const CASES = Object.keys(SCREENS).flatMap((screen) => ['light', 'dark'].map((scheme) => [screen, scheme]));

describeWith(CHROMIUM_PROGRAMS, "the server's page in a browser", () => {
  let [browser, views] = [];
  beforeAll(async () => {
    browser = await startChromium();
    const several = await viewAfter(2 * 1440 + 700, examples());
    const copies = (loops) =>
      Array.from({ length: 1000 }, (_, i) => (i < 4 ? loops[i] : { ...loops[i % 4], name: `w${i}` }));
    const [one, thousand] = [withStatus(several, (loops) => loops.slice(0, 1)), withStatus(several, copies)];
    views = { one, several, thousand, young: await viewAfter(25, examples().slice(0, 1)) };
  });
  afterAll(() => browser?.stop());

  async function open(view, screen, colorScheme = 'light') {
    const opened = await browser.visit((target) => answer(target, views[view]), {
      viewport: SCREENS[screen],
      colorScheme,
    });
    const { page } = opened;
    const folder = process.env.PRESCALE_SCREENSHOTS;
    return {
      ...opened,
      overflow: () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
      picture: (name, fullPage = true) => folder && page.screenshot({ path: `${folder}/status-${name}.png`, fullPage }),
    };
  }

  it.each(CASES)('says on the first screen whether it helps and what to do, %s and %s', async (screen, scheme) => {
    for (const view of Object.keys(views)) {
      const { page, problems, overflow, picture } = await open(view, screen, scheme);
      await picture(`${view}-${screen}-${scheme}`, view !== 'thousand');
      const { y, height } = await page.locator('.steps').boundingBox();
      expect(y + height, view).toBeLessThan(SCREENS[screen].height);
      expect(await overflow(), view).toBe(0);
      expect(await page.locator('b, script').count()).toBe(0);
      const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      expect(Number(/\d+/.exec(background)) < 128).toBe(scheme === 'dark');
      expect(problems).toEqual([]);
    }
  });

  it('shows a name as text, with its verdict, its last day and its forecast', async () => {
    const { page } = await open('one', 'wide');
    expect(await page.locator('h1').textContent()).toBe('prescale would help');
    expect(await page.locator('.lead').textContent()).toMatch(/would have used \d+% fewer GPU-hours/);
    expect(await page.locator('.steps').textContent()).toContain('set mode: active');
    expect(await page.locator('article h2').textContent()).toBe(MARKUP);
    for (const line of ['with', 'without'])
      expect((await page.locator(`.plot .${line}`).boundingBox()).width).toBeGreaterThan(400);
    expect(await page.locator('.ahead .range').isVisible()).toBe(true);
  });

  it('still fits a phone with text of twice the size', async () => {
    for (const view of ['one', 'several', 'thousand']) {
      const { page, overflow, picture } = await open(view, 'narrow');
      await page.evaluate(() => (document.documentElement.style.fontSize = '200%'));
      if (view === 'one') await picture('large-text');
      expect(await overflow(), view).toBe(0);
    }
  });

  it('pages through a thousand workloads, and finds one', async () => {
    const { page } = await open('thousand', 'narrow');
    expect(await page.locator('article').count()).toBe(20);
    await page.locator('.steps a', { hasText: 'llama' }).click();
    await page.getByText('250 workloads,').waitFor();
    await page.getByRole('link', { name: 'Next' }).click();
    await page.getByText('Page 2 of 13').waitFor();
    await page.getByRole('searchbox').fill(MARKUP);
    await page.keyboard.press('Enter');
    await page.getByText('1 workload,').waitFor();
    expect(await page.locator('article h2').allTextContents()).toEqual([MARKUP]);
    expect(await page.locator('b').count()).toBe(0);
  });
});
