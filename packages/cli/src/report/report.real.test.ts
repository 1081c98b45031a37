import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { CHROMIUM_PROGRAMS, startChromium } from '../../../../test/programs/chromium.fixture.js';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { minutesCsv, prescale, spawnBin, tempFile } from '../cli.fixture.js';
import { OBJECTIVE, recordedDays, workloadOf } from '../latency/recorded.fixture.js';
import { renderReport } from './render-report.js';
import { AWKWARD, backtestOf, spikingDays } from './report.fixture.js';

const MARKUP = '</script><b>x</b>';
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
const WHOLE = 'Mon 6 Jan 2025, 09:00 to Tue 14 Jan 2025, 08:55';

describeWith(CHROMIUM_PROGRAMS, 'the report in a browser', () => {
  let [browser, backtest, report] = [];
  beforeAll(async () => {
    browser = await startChromium();
    const events = [{ name: MARKUP, start: '2025-01-12T12:00:00Z', end: '2025-01-12T15:00:00Z', minReplicas: 60 }];
    const inputs = { label: MARKUP, price: 2.5, configure: () => `name: ${MARKUP}\nquery: ${'x'.repeat(200)}\n` };
    backtest = await backtestOf(spikingDays(8), { ...inputs, policy: { events, timezone: 'Asia/Tokyo' } });
    report = renderReport(backtest.findings, backtest.timeline);
  });
  afterAll(() => browser?.stop());

  /** Every test also fails on anything that the page logs, throws or asks for. */
  async function open(html, options = {}) {
    const { page, problems } = await browser.open(html, options);
    onTestFinished(() => expect(problems).toEqual([]));
    const text = (selector) => page.locator(selector).textContent();
    return {
      page,
      text,
      overflow: () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
      picture: () => page.locator('#ours-plot canvas').evaluate((canvas) => canvas.toDataURL()),
      async hoursShown() {
        const [from, to] = (await text('#range')).split(' to ').map((end) => Date.parse(`${end} UTC`));
        return (to - from) / 3_600_000;
      },
      /** The point that is a share of the way across the upper chart. */
      async across(share) {
        await page.locator('#ours-plot').scrollIntoViewIfNeeded();
        const { x, y, width, height } = await page.locator('#ours-plot .u-over').boundingBox();
        return [x + share * width, y + height / 2];
      },
    };
  }

  it('zooms by dragging, the wheel, the buttons and the keys, and resets', async () => {
    const { page, text, picture, hoursShown, across } = await open(report);
    const whole = await picture();
    expect(await text('#range')).toBe(WHOLE);

    await page.mouse.move(...(await across(0.5)));
    await page.mouse.down();
    await page.mouse.move(...(await across(0.75)), { steps: 3 });
    await page.mouse.up();
    expect(await hoursShown()).toBeCloseTo(48, -0.5);
    expect(await text('#range')).toMatch(/^Fri 10 Jan/);
    expect(await picture()).not.toBe(whole);

    await page.mouse.wheel(0, -200);
    await expect.poll(hoursShown, { timeout: 20_000 }).toBeCloseTo(24, -0.5);
    await page.keyboard.press('+');
    expect(await hoursShown()).toBeCloseTo(12, -0.5);
    await page.getByLabel('Zoom out').click();
    expect(await hoursShown()).toBeCloseTo(24, -0.5);
    await page.getByLabel('Reset the zoom').click();
    expect(await text('#range')).toBe(WHOLE);
  });

  it('says why the count at a step was chosen', async () => {
    const { page, text, across } = await open(report);
    const { ours, today, why, reasons } = backtest.timeline;
    await page.getByLabel('Zoom in').click({ clickCount: 4 });
    await page.mouse.click(...(await across(0.3)));

    const moment = await text('#moment');
    const step = (Date.parse(`${moment.split(': ')[0]} +0900`) - backtest.timeline.trace.start) / 300_000;
    expect(await text('#reason')).toContain(`Why ${ours.desired[step]} replicas? ${reasons[why[step]]}.`);
    expect(await text('#today-state')).toContain(`${today.ready[step]} ready, ${today.desired[step]} chosen`);
    await page.keyboard.press('ArrowRight');
    expect(await text('#moment')).not.toBe(moment);
  });

  it('leads from an incident to its worst step', async () => {
    const { page, text, hoursShown } = await open(report);
    const link = page.locator('.incident', { hasText: "Today's worst" }).getByRole('link');
    await link.click();
    expect(await hoursShown()).toBeLessThan(4);
    expect(await text('#moment')).toContain(await link.textContent());
    expect(await text('#today-state')).toContain('unserved');
    const worst = await text('#moment');
    await page.keyboard.press('ArrowRight');
    expect(await text('#moment')).not.toBe(worst);
  });

  it.each([
    ['wide', 'light', { width: 1280, height: 800 }],
    ['wide', 'dark', { width: 1280, height: 800 }],
    ['narrow', 'light', { width: 390, height: 844 }],
    ['narrow', 'dark', { width: 390, height: 844 }],
  ])('says what to do and what it costs on the first screen, %s and %s', async (_, colorScheme, viewport) => {
    const { page, text, overflow } = await open(report, { viewport, colorScheme });
    expect([await text('#label'), await overflow()]).toEqual([MARKUP, 0]);
    expect(await text('h1')).toMatch(/^Try prescale: .*\$/);
    const { y, height } = await page.locator('.figures').boundingBox();
    expect(y + height).toBeLessThan(viewport.height);
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(Number(/\d+/.exec(background)[0]) < 128).toBe(colorScheme === 'dark');
  });

  it('cuts no caption on a phone, and does not scroll sideways with text of twice the size', async () => {
    const { page, overflow, across } = await open(report, PHONE);
    await page.evaluate(() => (document.documentElement.style.fontSize = '200%'));
    await page.touchscreen.tap(...(await across(0.5)));
    const cut = await page
      .locator('.caption')
      .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).length);
    expect([cut, await overflow()]).toEqual([0, 0]);
  });

  it.each([360, 700, 1280])('has the whole of the last date inside the chart at a width of %i', async (width) => {
    const { page } = await open(report, { viewport: { width, height: 800 } });
    const beyond = await page.evaluate(() => {
      const [ends, { fillText }] = [[], CanvasRenderingContext2D.prototype];
      CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        if (this.textAlign === 'center') ends.push(x + this.measureText(text).width / 2 - this.canvas.width);
        fillText.call(this, text, x, y);
      };
      for (const action of ['in', 'later', 'later', 'reset']) document.querySelector(`[data-action=${action}]`).click();
      return new Promise((done) => setTimeout(() => done(ends), 100));
    });
    expect([beyond.length > 0, Math.max(...beyond) <= 0]).toEqual([true, true]);
  });

  it('shows markup in the label, the configuration and an event as text', async () => {
    const { page, text, across } = await open(report);
    await page.mouse.move(...(await across((6 + 13.5 / 24) / 8)));
    expect(await text('#reason')).toContain(`The event ${MARKUP} needs this many`);
    expect(await text('#label')).toBe(MARKUP);
    expect(await text('#configuration')).toBe(backtest.findings.configuration);
    expect(await page.title()).toContain(MARKUP);
    expect(await page.locator('b').count()).toBe(0);
  });

  it('shows such a column as text, from the built command line', async () => {
    const csv = tempFile('demand.csv', minutesCsv(spikingDays(1)).replace('value', MARKUP));
    const file = tempFile('report.html', '', csv);
    const flags = ['--capacity', '10', '--predictor', 'last-value', '--report', file];
    const { status, stderr } = await spawnBin(['backtest', csv, ...flags]).finished;
    expect(status, stderr).toBe(0);

    const { page, text, hoursShown } = await open(readFileSync(file, 'utf8'));
    expect(await text('#label')).toBe(`${MARKUP} in demand.csv`);
    expect(await page.locator('b').count()).toBe(0);
    await page.getByLabel('Zoom in').click();
    expect(await hoursShown()).toBeCloseTo(2.4, 1);
  });

  it('copies the configuration', async () => {
    const { page } = await open(report, { permissions: ['clipboard-read', 'clipboard-write'] });
    await page.locator('#copy').click();
    const copied = () => page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(copied, { timeout: 20_000 }).toBe(backtest.findings.configuration);
  });

  it('fits a phone, where a tap explains and a pinch zooms', async () => {
    const { page, text, overflow, hoursShown, across } = await open(report, PHONE);
    expect(await overflow()).toBe(0);
    await page.touchscreen.tap(...(await across(0.5)));
    expect(await text('#reason')).toMatch(/^Why \d+ replicas\?/);

    const [x, y] = await across(0.5);
    const session = await page.context().newCDPSession(page);
    const touch = (type, offsets) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints: offsets.map((by, id) => ({ id, x: x + by, y })) });
    await touch('touchStart', [-25, 25]);
    for (const apart of [50, 75, 100]) await touch('touchMove', [-apart, apart]);
    await touch('touchEnd', []);
    await expect.poll(hoursShown, { timeout: 20_000 }).toBeCloseTo(48, -1);
    expect(await overflow()).toBe(0);
  });

  it('redraws in the dark', async () => {
    const { page, picture } = await open(report);
    const light = await picture();
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(async () => (await picture()) === light, { timeout: 20_000 }).toBe(false);
  });

  it('has its text, tables and other charts without JavaScript', async () => {
    const { page } = await open(report, { javaScriptEnabled: false });
    for (const selector of ['h1', '#configuration', '#comparison table', '.incident .chart', '#assumptions li']) {
      expect(await page.locator(selector).first().isVisible(), selector).toBe(true);
    }
    expect(await page.getByRole('button').count()).toBe(0);
  });

  it('on latency fits a phone, and keeps markup as text', async () => {
    const file = tempFile('report.html', '');
    const workload = { name: 'llama', objective: OBJECTIVE, demand: { recorded: { note: MARKUP } } };
    await prescale('backtest', ...workloadOf(recordedDays({ days: 0.5 }), workload), `--report=${file}`);
    const { page, text, overflow } = await open(readFileSync(file, 'utf8'), PHONE);
    expect(await text('#configuration')).toContain(MARKUP);
    expect(await page.locator('#timeline .line, #fit .line').count()).toBeGreaterThanOrEqual(4);
    expect(await page.locator('main').innerText()).not.toMatch(/NaN|undefined|Infinity/);
    expect([await overflow(), await page.locator('#copy').isVisible()]).toEqual([0, true]);
  });

  it.each(Object.keys(AWKWARD))('copes with %s', async (name) => {
    const { findings, timeline } = await backtestOf(AWKWARD[name], { label: 'x'.repeat(300) });
    const { page, text, overflow, across } = await open(renderReport(findings, timeline), PHONE);
    await page.getByLabel('Zoom in').click({ clickCount: 3 });
    await page.touchscreen.tap(...(await across(0.4)));
    expect(await text('#readout')).toMatch(/Why \d+ replicas?\?/);
    expect(await page.locator('main').innerText()).not.toMatch(/NaN|undefined|Infinity/);
    expect(await overflow()).toBe(0);
  });
});
