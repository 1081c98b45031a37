import { type Context, formatDuration, type LatencyLimits, type Missing, type ServerReport } from '@prescale/core';
import { failedScrapes } from '../failed-scrapes.js';
import { createProbes } from '../probes.js';
import type { Query } from '../query.js';
import { survey } from '../survey.js';
import { timingOf } from '../timing.js';
import { askFigures } from './figures.js';
import { fullQuestions, reportOf, spoilsReport } from './report.js';
import type { ServerMetrics } from './server-metrics.js';

/** The servers' present report, held to the checks of their `arrivals`. What would make those partial makes it missing. */
export async function readServers(
  { client, selectors, maxAgeMs }: Query,
  metrics: ServerMetrics,
  limits: LatencyLimits,
  context: Context,
): Promise<ServerReport | Missing> {
  const checks = createProbes(client, context);
  const feeds = await survey(checks, selectors, context.now, maxAgeMs);
  const stale = feeds.find(({ isStale }) => isStale);
  if (stale) return { missing: `${stale.series} has no sample in the last ${formatDuration(maxAgeMs)}` };
  const refilling = feeds.find(({ isRefilling }) => isRefilling);
  if (refilling) return { missing: `the range of ${refilling.series} begins in a gap` };

  const { time } = timingOf(feeds, context.now);
  const asking = createProbes(client, context, []);
  const [figuresAt, lossAt] = await Promise.all([
    askFigures(asking, fullQuestions(metrics, limits), time),
    failedScrapes(checks, { selectors, maxAgeMs, jobs: feeds.flatMap(({ jobs }) => jobs) }, { from: time, to: time }),
  ]);
  const loss = lossAt(time);
  if (spoilsReport(loss)) return { missing: loss.reason };
  if (asking.partial) return { missing: asking.partial };
  return reportOf(time, metrics, limits, figuresAt(time)) ?? { missing: 'no server reports its requests' };
}
