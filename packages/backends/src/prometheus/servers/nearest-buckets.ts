import { type LatencyLimits, MINUTE_MS, type TimeRange } from '@prescale/core';
import { oneOf } from '../matchers.js';
import type { Probes } from '../probes.js';
import { type Figures, figuresOf, numberIn, timesOf } from './figures.js';
import { around, sharedBounds } from './latencies.js';
import { type BucketMatchers, timedBy } from './report.js';
import type { ServerMetrics } from './server-metrics.js';

/** Bounds change only with a release. */
const LOOK_EVERY_MS = 30 * MINUTE_MS;

/** Picks the buckets on either side of each limit during `page`. To read all of them would take several times as long. */
export async function nearestBuckets(
  probes: Probes,
  metrics: ServerMetrics,
  limits: LatencyLimits,
  page: TimeRange,
): Promise<BucketMatchers> {
  // A bound that is shifted by a time which varies has no fixed neighbours.
  const histograms = timedBy(metrics).filter(([kind, { buckets, untimedMs }]) => limits[kind] && buckets && !untimedMs);
  const stepMs = Math.max(LOOK_EVERY_MS, page.stepMs);
  const looks = { from: page.to - Math.ceil((page.to - page.from) / stepMs) * stepMs, to: page.to, stepMs };
  const questions = Object.fromEntries(
    histograms.map(([kind, { buckets }]) => [`${kind} series`, `count by (le) (${buckets!()})`]),
  );
  const found = await probes.ask(questions, looks);
  const seen: Figures[] = timesOf(looks).map(figuresOf(found, questions, looks));

  const matchers = histograms.flatMap(([kind, metric]) => {
    const nearest = seen.flatMap((figures) => around(limits[kind]!, sharedBounds(kind, metric, figures)));
    const wanted = new Set([Infinity, ...nearest.map(({ le }) => le)]);
    const spelt = found(`${kind} series`).flatMap(({ labels: { le } }) => (wanted.has(numberIn(le)) ? le! : []));
    return nearest.length > 0 ? [[kind, oneOf('le', spelt)]] : [];
  });
  return Object.fromEntries(matchers) as BucketMatchers;
}
