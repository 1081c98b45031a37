import { type Context, DAY_MS, type LatencyLimits, MINUTE_MS, type ServerReport, type TimeRange } from '@prescale/core';
import { checkPage, historyProbes, lastArrival } from '../history-checks.js';
import { createProbes, type Probes } from '../probes.js';
import type { Query } from '../query.js';
import { askFigures, timesOf } from './figures.js';
import { nearestBuckets } from './nearest-buckets.js';
import { briefQuestions, fullQuestions, reportOf, spoilsReport } from './report.js';
import type { ServerMetrics } from './server-metrics.js';
import type { ServerQueries } from './server-queries.js';

/** Latency is learned only from this much of the past. Before it, a brief report now and then shows the mix of tokens. */
const FULL_MS = 7 * DAY_MS;
const BRIEF_STEP_MS = 5 * MINUTE_MS;
/** With some twenty series in an answer, it is parsed in a few milliseconds. */
const STEPS_PER_PAGE = 480;

interface Page extends TimeRange {
  readonly isFull: boolean;
}

/** The servers' past reports, held to the rules of a live one. */
export async function serverHistory(
  query: Query,
  metricsDuring: ServerQueries['metricsDuring'],
  limits: LatencyLimits,
  range: TimeRange,
  context: Context,
): Promise<ServerReport[]> {
  const checks = historyProbes(query.client, context);
  const arrivedUntil = await lastArrival(query, checks, range, context);

  async function askAbout({ isFull, ...page }: Page, metrics: ServerMetrics, asking: Probes) {
    if (!isFull) return askFigures(asking, briefQuestions(metrics), page);
    const buckets = await nearestBuckets(asking, metrics, limits, page);
    return askFigures(asking, fullQuestions(metrics, limits, buckets), page);
  }

  const reports: ServerReport[] = [];
  for (const page of pagesOf(range)) {
    const metrics = await metricsDuring(page, checks);
    const asking = createProbes(query.client, context, []);
    const [figuresAt, { restsOnGap, lossAt }] = await Promise.all([
      askAbout(page, metrics, asking),
      checkPage(query, checks, page, context),
    ]);
    if (asking.partial) continue;
    const sound = timesOf(page).filter(
      (time) => time <= arrivedUntil && !restsOnGap(time) && !spoilsReport(lossAt(time)),
    );
    reports.push(...sound.flatMap((time) => reportOf(time, metrics, limits, figuresAt(time)) ?? []));
  }
  if (checks.refusal) query.onRefusal(checks.refusal, context);
  return reports;
}

/** Oldest first, with every time on the grid of `range`. */
function pagesOf({ from, to, stepMs }: TimeRange): Page[] {
  const fullFrom = from + Math.max(0, Math.ceil((to - FULL_MS - from) / stepMs)) * stepMs;
  const brief = { from, to: fullFrom - stepMs, stepMs: Math.ceil(BRIEF_STEP_MS / stepMs) * stepMs, isFull: false };
  return [brief, { from: fullFrom, to, stepMs, isFull: true }].flatMap(split);
}

function split(whole: Page): Page[] {
  const { to, stepMs } = whole;
  // The server's work grows with the raw samples under a page, whatever the step.
  const steps = Math.ceil(Math.min(STEPS_PER_PAGE, DAY_MS / stepMs));
  return timesOf({ ...whole, stepMs: steps * stepMs }).map((from) => ({
    ...whole,
    from,
    to: from + Math.min(steps - 1, Math.floor((to - from) / stepMs)) * stepMs,
  }));
}
