import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MINUTE_MS } from '@prescale/core';
import { createRandom } from '@prescale/core/simulate';
import { DAY } from './demand.js';

const BIN = 'packages/cli/dist/bin.js';
/** Has the command print what it used as it exits. */
const ON_EXIT = `data:text/javascript,process.on('exit',()=>console.error('\\n'+JSON.stringify(process.resourceUsage())))`;
const TOKENS = [1500, 400];
const ENGINE = {
  stepMs: 7,
  promptTokenMs: 0.03,
  outputTokenMs: 0.03,
  contextTokenMs: 4e-5,
  batch: 128,
  cacheTokens: 4e5,
};
const OBJECTIVE = ['--first-token=2s', '--per-token=50ms', `--engine=${JSON.stringify(ENGINE)}`];

/** The whole of `prescale backtest`, with peers, advice and report, on so many days at one-minute steps. */
export function benchBacktest(sizes = [6, 60]): string[][] {
  if (!existsSync(BIN)) throw new Error('Run npm run build first');
  const folder = mkdtempSync(join(tmpdir(), 'prescale-bench-'));
  try {
    return [
      ['Backtest with a report', 'seconds', 'CPU seconds', 'peak MB', 'report MB'],
      ...sizes.map((days) => measure(`${days} days`, csvOf(days), ['--capacity=10'], folder)),
      measure('7 days, with an objective', csvOf(7, TOKENS), OBJECTIVE, folder),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function measure(name: string, csv: string, flags: readonly string[], folder: string): string[] {
  const [trace, report] = [join(folder, 'trace.csv'), join(folder, 'report.html')];
  writeFileSync(trace, csv);
  const began = performance.now();
  const args = ['--import', ON_EXIT, BIN, 'backtest', trace, ...flags, '--report', report];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split('\n').at(-1)!) as NodeJS.ResourceUsage;
  const figures = [
    (performance.now() - began) / 1e3,
    (userCPUTime + systemCPUTime) / 1e6,
    maxRSS / 1024,
    statSync(report).size / 2 ** 20,
  ];
  return [name, ...figures.map((figure) => figure.toFixed(1))];
}

function csvOf(days: number, tokens?: typeof TOKENS): string {
  const random = createRandom(1);
  const rows = Array.from({ length: days * DAY }, (_, t) => {
    const value =
      (200 + 120 * Math.sin((2 * Math.PI * t) / DAY) + (t % DAY < 45 ? 200 : 0)) * (1 + 0.08 * random.normal());
    const cells = tokens ? [(value / 10).toFixed(2), ...tokens] : [value.toFixed(2)];
    return `${new Date(Date.UTC(2025, 0, 6) + t * MINUTE_MS).toISOString()},${cells.join()}\n`;
  });
  return `timestamp,${tokens ? 'rps,mean_input_tokens,mean_output_tokens' : 'value'}\n${rows.join('')}`;
}
