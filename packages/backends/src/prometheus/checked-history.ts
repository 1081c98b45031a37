import { type Context, type Sample, SECOND_MS, type TimeRange } from '@prescale/core';
import type { Client } from './client.js';
import { failedScrapes } from './failed-scrapes.js';
import { coverageOf } from './gaps.js';
import { loadHistory, type Page } from './history.js';
import { createProbes, type Probes, REFUSALS } from './probes.js';
import type { Query } from './query.js';
import { survey } from './survey.js';
import { timingOf } from './timing.js';

/** A query's history, held to the rules of a live reading. */
export async function checkedHistory(query: Query, range: TimeRange, context: Context): Promise<Sample[]> {
  // A server that is too slow to check a day's samples still has a history to give.
  const probes = createProbes(byRangeAlone(query.client), context, [...REFUSALS, 'timeout']);
  const arrivedUntil = await lastArrival(query, probes, range, context);
  const samples = await loadHistory(range, query.aggregate, (page) => loadPage(query, probes, page, context));
  if (probes.refusal) query.onRefusal(probes.refusal, context);
  return samples.filter(({ time }) => time <= arrivedUntil);
}

/** Whoever loads only a history, as a backtest does, may have been granted only that route. */
const byRangeAlone = (client: Client): Client => ({
  ...client,
  instant: (text, time, context) => client.range(text, { from: time, to: time, stepMs: SECOND_MS }, context),
});

/** The time after which samples are still on their way. */
async function lastArrival({ selectors, maxAgeMs }: Query, probes: Probes, { to }: TimeRange, { now }: Context) {
  if (now - to > maxAgeMs) return to;
  const { late, time } = timingOf(await survey(probes, selectors, now, maxAgeMs), now);
  return late ? time : to;
}

async function loadPage(query: Query, probes: Probes, page: TimeRange, context: Context): Promise<Page> {
  const { client, text, selectors, maxAgeMs } = query;
  async function check() {
    const { restsOnGap, jobs } = await coverageOf(probes, selectors, page, { now: context.now, maxAgeMs });
    return { restsOnGap, lossAt: await failedScrapes(probes, { selectors, jobs, maxAgeMs }, page) };
  }
  const [answer, { restsOnGap, lossAt }] = await Promise.all([client.range(text, page, context), check()]);
  query.onWarnings(answer.warnings, context);

  function vet(samples: readonly Sample[]): Sample[] {
    const kept = samples.filter(({ time }) => !restsOnGap(time));
    const values = new Map(kept.map(({ time, value }) => [time, value]));
    return kept.flatMap(({ time, value }) => {
      const { reason, wholeAt } = lossAt(time) ?? {};
      const partial = answer.partial ?? (wholeAt === undefined ? reason : undefined);
      if (partial) return { time, value, partial };
      // As in a live reading, the earlier value stands while a pod may be shutting down.
      const earlier = values.get(wholeAt ?? time);
      return earlier === undefined ? [] : { time, value: Math.max(value, earlier) };
    });
  }
  return { series: answer.series, vet };
}
