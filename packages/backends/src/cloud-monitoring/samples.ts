import { MINUTE_MS, optionError, type Sample, type TimeRange } from '@prescale/core';
import { type SeriesAggregate, AGGREGATES, combine } from '../shared/aggregate.js';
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

/** One sample for each bucket that late points should no longer change, oldest first. A value may be NaN. */
export function trustedSamples(buckets: Buckets, { aligner, aggregate, maxAgeMs }: Rules, now: number): Sample[] {
  const ordered = [...buckets].filter(([time]) => time <= now).sort(([a], [b]) => a - b);
  const seriesAfter = (start: number) => {
    const keys = new Set<string>();
    for (const [time, values] of ordered) if (time > start) for (const key of values.keys()) keys.add(key);
    return keys.size;
  };
  const total = seriesAfter(-Infinity);
  if (total > 1 && !aggregate) {
    const choices = AGGREGATES.join(', ');
    throw optionError(['aggregate'], `is required, as ${total} series match. Set it to ${choices}, or add labels`);
  }

  // Nothing shows what the newest bucket of a sum still lacks, and a short sum would release capacity.
  const isSum = aggregate === 'sum' || aligner === 'sum' || aligner === 'rate';
  const newest = ordered.at(-1)?.[0];
  // Until a bucket has settled, a series that it lacks may be late rather than gone.
  const expected = new Set<string>();
  const samples: Sample[] = [];
  for (const [time, values] of ordered) {
    const age = now - time;
    if (age >= SETTLE_MS) expected.clear();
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
