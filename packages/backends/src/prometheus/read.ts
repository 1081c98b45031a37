import { type Context, formatDuration, type Missing, type Sample } from '@prescale/core';
import { combine, requireAggregate } from '../shared/aggregate.js';
import { standingWarning } from '../shared/standing-warning.js';
import { failedScrapes } from './failed-scrapes.js';
import type { Loss } from './outages.js';
import { createProbes } from './probes.js';
import type { Query } from './query.js';
import { survey } from './survey.js';
import { type Timing, timingOf } from './timing.js';

/** Lateness of up to this share of `maxAge` is usual behind remote write, and is put right without a word. */
const USUAL_LATENESS = 0.25;

/** Makes the `read` of a source. */
export function reader(query: Query): (context: Context) => Promise<Sample | Missing> {
  const { client, selectors, maxAgeMs } = query;
  const warnLate = standingWarning('samples-late');

  function reportLateness({ late }: Timing, context: Context): void {
    if (!late) return warnLate(undefined, context);
    if (late.byMs <= USUAL_LATENESS * maxAgeMs) return;
    const message = `Samples reach Prometheus at ${client.address} late, or the clocks differ. Demand is read as of the newest`;
    warnLate(message, context);
  }

  return async (context) => {
    const probes = createProbes(client, context);
    // Before the query, so that samples which arrive in between can only make its answer more complete.
    const feeds = await survey(probes, selectors, context.now, maxAgeMs);
    const stale = feeds.find(({ isStale }) => isStale);
    if (stale) return { missing: `${stale.series} has no sample in the last ${formatDuration(maxAgeMs)}` };

    const timing = timingOf(feeds, context.now);
    const { time } = timing;
    const scraped = { selectors, maxAgeMs, jobs: feeds.flatMap(({ jobs }) => jobs) };
    const [sample, lossAt] = await Promise.all([
      evaluate(query, time, context),
      failedScrapes(probes, scraped, { from: time, to: time }),
    ]);
    query.onRefusal(probes.refusal, context);
    reportLateness(timing, context);

    const loss = lossAt(time);
    if ('missing' in sample) return loss ? { missing: loss.reason } : sample;
    const refilling = feeds.find(({ isRefilling }) => isRefilling);
    if (refilling) return { partial: `the range of ${refilling.series} begins in a gap`, ...sample };
    const vetted = sample.partial ? sample : await withoutLosses(query, sample, timing, loss, context);
    return vetted.partial || !query.annotator ? vetted : (await query.annotator(vetted.time, context))(vetted);
  };
}

/** A series that has only just stopped may have ended, or may be back. Until that shows, the earlier value stands. */
async function withoutLosses(
  query: Query,
  sample: Sample,
  { allPresentAt }: Timing,
  loss: Loss | undefined,
  context: Context,
): Promise<Sample> {
  const lowerBound = loss ? { ...sample, partial: loss.reason } : sample;
  const wholeAt = loss ? loss.wholeAt : allPresentAt;
  if (wholeAt === undefined) return lowerBound;
  const earlier = await evaluate(query, wholeAt, context);
  if ('missing' in earlier || earlier.partial) return lowerBound;
  return earlier.value > sample.value ? earlier : sample;
}

async function evaluate(query: Query, at: number, context: Context): Promise<Sample | Missing> {
  const { client, text, aggregate, maxAgeMs } = query;
  const { series, warnings, partial } = await client.instant(text, at, context);
  query.onWarnings(warnings, context);
  const samples = series.flatMap(({ samples }) => samples);
  if (samples.length === 0) return { missing: partial ?? 'the query gave no series' };
  requireAggregate(samples.length, aggregate);

  const values = samples.map(({ value }) => value);
  const value = combine(values, aggregate);
  if (!Number.isFinite(value)) return { missing: 'the query gave NaN or an infinity' };

  // Prometheus answers with the time that was asked for, but a cache in front of it may not.
  const time = samples.reduce((oldest, { time }) => Math.min(oldest, time), at);
  if (!(context.now - time <= maxAgeMs)) return { missing: `the answer is more than ${formatDuration(maxAgeMs)} old` };
  return { time, value, ...(partial && { partial }) };
}
