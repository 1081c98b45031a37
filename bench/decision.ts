import type { Duration, Predictor } from '@prescale/core';
import { auto, lastValue } from '@prescale/predictors';
import { DAY } from './demand.js';
import { createTicker } from './loop.js';
import { cpuMs } from './measure.js';

/** Long enough for every refit to count. */
const TICKS = 7 * DAY;

/** One decision through the live loop, with learning averaged in, beside the same loop on the last value. */
export async function benchDecision(): Promise<string[][]> {
  const rows = [['One decision, mean of a week after 28 days', 'auto, ms', 'with a goal, ms', 'lastValue, ms']];
  for (const lead of ['10m', '30m'] as const) {
    rows.push([
      `lead ${lead}`,
      await meanMs(auto(), lead),
      await meanMs(auto(), lead, '1%'),
      await meanMs(lastValue(), lead),
    ]);
  }
  return rows;
}

async function meanMs(predictor: Predictor, lead: Duration, goal?: string): Promise<string> {
  const tick = createTicker(predictor, lead, goal);
  // The first tick catches up, and the next few days' are slowed by the compiler.
  for (let i = 0; i < 3 * DAY; i++) await tick();
  const before = cpuMs();
  for (let i = 0; i < TICKS; i++) await tick();
  return ((cpuMs() - before) / TICKS).toFixed(3);
}
