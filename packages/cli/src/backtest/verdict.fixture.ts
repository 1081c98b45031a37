import { readFileSync } from 'node:fs';
import { createRandom } from '@prescale/core/simulate';
import { expect } from 'vitest';
import { prescale, tempFile } from '../cli.fixture.js';

const START = Date.UTC(2025, 0, 6);
export const [STEP_MS, DAY] = [600_000, 144];

/** `valueAt` gets the step within its day, a source of chance, and the step. */
export function generate(seed, days, valueAt) {
  const random = createRandom(seed);
  return Array.from({ length: Math.round(days * DAY) }, (_, t) => Math.max(0, valueAt(t % DAY, random, t)));
}

export const wave = (time, { normal }) => (200 + 120 * Math.sin((2 * Math.PI * time) / DAY)) * (1 + 0.04 * normal());
export const spiking = (time, { normal }) =>
  (100 + 40 * Math.sin((2 * Math.PI * time) / DAY) + (time % 48 < 6 ? 200 : 0)) * (1 + 0.03 * normal());

/** `more` are further columns, each a function of the step. */
export function fileOf(values, more = {}) {
  const rows = values.map((value, t) =>
    [
      new Date(START + t * STEP_MS).toISOString(),
      value >= 0 ? value : '',
      ...Object.values(more).map((at) => at(t)),
    ].join(),
  );
  return tempFile('llama.csv', [['timestamp,value', ...Object.keys(more)], ...rows].join('\n'));
}

export const textOf = (html) =>
  html
    .replace(/<(script|style).*?<\/\1>/gs, '')
    .replace(/<[^>]*>/g, ' ')
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/\s+/g, ' ');

/** Backtests a file. `terms` are its capacity and lead, which a replay is given too. */
export async function backtestOf(file, flags = '', terms = '--capacity 10 --lead 30m') {
  async function run(...more) {
    const { status, stdout, stderr } = await prescale('backtest', file, ...terms.split(' '), ...more);
    expect(status, stderr).toBe(0);
    return stdout;
  }
  const given = flags.split(' ').filter(Boolean);
  const [report, timeline] = ['report.html', 'timeline.csv'].map((name) => tempFile(name, ''));
  const findings = JSON.parse(await run(...given, '--json', '--report', report, '--timeline', timeline));
  return {
    ...{ ...findings, page: readFileSync(report, 'utf8'), timeline: readFileSync(timeline, 'utf8') },
    terminal: () => run(...given),
    /** Holds the proposal to what its own flags give. */
    async expectReplay() {
      const { replay, proposal } = findings.verdict;
      expect(JSON.parse(await run(...replay.flags, '--json'))[replay.run]).toMatchObject(proposal);
    },
  };
}
