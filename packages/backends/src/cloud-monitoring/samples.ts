import { MINUTE_MS, type Sample, type TimeRange } from '@prescale/core';
import { combine, requireAggregate, type SeriesAggregate } from '../shared/aggregate.js';
import { type Buckets, PERIOD_MS } from './api.js';
import type { CloudMonitoringAligner } from './options.js';

/** What decides whether a bucket is believed, and how it becomes one value. */
export interface Rules {
  readonly aligner: CloudMonitoringAligner;
  readonly aggregate: SeriesAggregate | undefined;
  readonly maxAgeMs: number;
}

// A minute between samples, and up to two more before one shows.
const SETTLE_MS = 3 * MINUTE_MS;
// When every series is late, age alone says nothing: one has ended only once the others are this far ahead of it.
const OVERTAKEN_MS = 2 * MINUTE_MS;

/** One sample for each bucket that late points should no longer change, oldest first. A value may be NaN. */
export function trustedSamples(buckets: Buckets, { aligner, aggregate, maxAgeMs }: Rules, now: number): Sample[] {
  const ordered = [...buckets].filter(([time]) => time <= now).sort(([a], [b]) => a - b);
  requireAggregate(new Set(ordered.flatMap(([, values]) => [...values.keys()])).size, aggregate);

  // Nothing shows what the newest bucket of a sum still lacks, and a short sum would release capacity.
  const isSum = aggregate === 'sum' || aligner === 'sum' || aligner === 'rate';
  const newest = ordered.at(-1)?.[0] ?? now;
  // Until a bucket has settled, a series that it lacks may be late rather than gone.
  const expected = new Set<string>();
  const samples: Sample[] = [];
  for (const [time, values] of ordered) {
    const age = now - time;
    if (age >= SETTLE_MS && (newest - time >= OVERTAKEN_MS || age > maxAgeMs)) expected.clear();
    for (const key of values.keys()) expected.add(key);
    if (values.size < expected.size || (isSum && time === newest && age <= maxAgeMs)) continue;
    samples.push({ time, value: combine([...values.values()], aggregate) });
  }
  return samples;
}

/** Gives each time of `range` the bucket that ended in the minute up to it, and so never a later one. */
export function onGrid(samples: readonly Sample[], { from, to, stepMs }: TimeRange): Sample[] {
  const grid: Sample[] = [];
  let next = 0;
  for (let time = from; time <= to; time += stepMs) {
    while (next < samples.length && samples[next]!.time <= time) next++;
    const last = samples[next - 1];
    if (last && time - last.time < PERIOD_MS && Number.isFinite(last.value)) grid.push({ time, value: last.value });
  }
  return grid;
}
