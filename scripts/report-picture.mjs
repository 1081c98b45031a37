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

  // Down to the second run, which is prescale's.
  const { y, height } = await page.locator('#timeline .card').nth(1).boundingBox();
  await page.screenshot({
    path: inRepository('docs/report.png'),
    clip: { x: 0, y: 0, width: WIDTH, height: y + height + 10 },
  });
} finally {
  await browser.close();
  rmSync(folder, { recursive: true, force: true });
}
