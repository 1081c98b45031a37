import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { DAY_MS, HOUR_MS } from '@prescale/core';
import { createRandom, type Trace } from '@prescale/core/simulate';
import { play, type PlayedTier, type PlayOptions, scenario } from '@prescale/core/testing';
import { auto } from '@prescale/predictors';
import { geometricMean, LEADS, NO_TRACES, readSuite } from './suite.js';

const [RESERVED, SPOT, ON_DEMAND] = [
  { name: 'reserved', price: 1.8, reserved: 10 },
  { name: 'spot', price: 1, spot: true },
  { name: 'onDemand', price: 3 },
];
const SEEDS = [1, 2, 3];
const SCORED_DAYS = 7;
/** The GPUs that the mean demand keeps busy. */
const SIZES = [30, 15];

/** What spot saves beside 10 reserved GPUs and on-demand ones, when a third of it is lost twice a day. */
export async function benchTiers(sizes = SIZES): Promise<string[][]> {
  const suite = readSuite();
  if (!suite) return NO_TRACES;
  const rows = [['With a goal of 1%', 'mean fleet', 'unserved without spot', 'unserved, by seed', 'saved, by seed']];
  for (const size of sizes) {
    const ratios: number[] = [];
    for (const { name, warmupDays } of suite.entries) {
      const trace = readTrace(resolve(suite.folder, `traces/${name}.csv`), warmupDays + SCORED_DAYS);
      for (const lead of LEADS) {
        const run = runner(trace, warmupDays, size, lead);
        const [without, runs] = [await run([RESERVED, ON_DEMAND]), [] as Awaited<ReturnType<typeof run>>[]];
        for (const seed of SEEDS) runs.push(await run([RESERVED, SPOT, ON_DEMAND], losses(trace, seed)));
        ratios.push(...runs.map(({ cost }) => cost / without.cost));
        rows.push([
          `${name} at ${lead}, ${size} busy`,
          without.replicas.toFixed(0),
          percent(without.unserved, 2),
          runs.map(({ unserved }) => percent(unserved, 2)).join(' '),
          runs.map(({ cost }) => percent(1 - cost / without.cost, 1)).join(' '),
        ]);
        console.error(rows.at(-1)!.join('  '));
      }
    }
    rows.push([`all rows, ${size} busy`, '', '', '', percent(1 - geometricMean(ratios), 0)]);
  }
  return rows;
}

const percent = (share: number, digits: number): string => `${(100 * share).toFixed(digits)}%`;

function runner(trace: Trace, warmupDays: number, size: number, lead: string) {
  const scored = Array.from(trace.values).slice((warmupDays * DAY_MS) / trace.stepMs);
  const capacityPerReplica = scored.reduce((sum, value) => sum + (value || 0), 0) / scored.length / size;
  const [from, to] = [trace.start + warmupDays * DAY_MS, trace.start + trace.values.length * trace.stepMs];
  return async (tiers: PlayedTier[], at?: PlayOptions['at']) => {
    const policy = { capacityPerReplica, lead, goal: '1%', predictor: auto() } as PlayOptions;
    const played = await play(scenario().recorded(trace), { ...policy, tiers, at });
    const { cost, gpuHours, servedPercent } = played.between(isoTime(from), isoTime(to));
    return { cost: cost!, replicas: (gpuHours * HOUR_MS) / (to - from), unserved: 1 - servedPercent / 100 };
  };
}

const isoTime = (time: number): string => new Date(time).toISOString();

/** One at a random time in each half of a day. No spot can be had for an hour after it. */
function losses({ start, stepMs, values }: Trace, seed: number): PlayOptions['at'] {
  const [random, end] = [createRandom(seed), start + values.length * stepMs];
  const cues: Record<string, NonNullable<PlayOptions['at']>[string]> = {};
  for (let half = start; half < end; half += DAY_MS / 2) {
    const time = half + Math.floor(random.uniform() * (DAY_MS / 2 - HOUR_MS));
    if (time < end) cues[isoTime(time)] = ({ tiers: { spot } }) => (spot!.stockout(), spot!.lose({ share: 1 / 3 }));
    if (time + HOUR_MS < end) cues[isoTime(time + HOUR_MS)] = ({ tiers: { spot } }) => spot!.restock();
  }
  return cues;
}

/** The first days of a reference trace, which has a row for each step. */
function readTrace(path: string, days: number): Trace {
  const rows = readFileSync(path, 'utf8').trim().split('\n').slice(1);
  const cells = rows.map((row) => row.split(','));
  const [start, next] = cells.slice(0, 2).map(([time]) => Date.parse(time!)) as [number, number];
  const values = cells.slice(0, (days * DAY_MS) / (next - start)).map(([, value]) => parseFloat(value!));
  return { start, stepMs: next - start, values };
}
