// Remakes docs/report.png from the demo's report. It needs a build, and `node test/programs/install.mjs`.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { launchChromium } from '../test/programs/chromium.mjs';

const WIDTH = 1100;
const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const folder = mkdtempSync(join(tmpdir(), 'prescale-picture-'));
const browser = await launchChromium(folder);
try {
  const report = join(folder, 'report.html');
  execFileSync(process.execPath, [inRepository('packages/cli/dist/bin.js'), 'demo', '--report', report]);
  const page = await browser.newPage({ offline: true, locale: 'en-US', viewport: { width: WIDTH, height: 1600 } });
  await page.goto(pathToFileURL(report).href);

  // The HPA's worst morning, pointed at before the spike, once prescale has ordered for it.
  await page.locator('.incident', { hasText: "Today's worst" }).getByRole('link').click();
  await page.getByLabel('Zoom out').click();
  await page.evaluate('scrollTo(0, 0)');
  const plot = await page.locator('#ours-plot .u-over').boundingBox();
  await page.mouse.move(plot.x + 0.335 * plot.width, plot.y + plot.height / 2);

  const { y, height } = await page.locator('#timeline .card').boundingBox();
  await page.screenshot({
    path: inRepository('docs/report.png'),
    clip: { x: 0, y: 0, width: WIDTH, height: y + height + 10 },
  });
} finally {
  await browser.close();
  rmSync(folder, { recursive: true, force: true });
}
