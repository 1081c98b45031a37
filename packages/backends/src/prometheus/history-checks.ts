import { type Context, SECOND_MS, type TimeRange } from '@prescale/core';
import type { Client } from './client.js';
import { failedScrapes } from './failed-scrapes.js';
import { coverageOf } from './gaps.js';
import type { Loss } from './outages.js';
import { createProbes, type Probes, REFUSALS } from './probes.js';
import type { Query } from './query.js';
import { survey } from './survey.js';
import { timingOf } from './timing.js';

/** What was wrong with the samples behind each step of a page of history. */
export interface PageChecks {
  readonly restsOnGap: (time: number) => boolean;
  readonly lossAt: (time: number) => Loss | undefined;
}

/** A server that is too slow to check a day's samples still has a history to give. */
export const historyProbes = (client: Client, context: Context): Probes =>
  createProbes(byRangeAlone(client), context, [...REFUSALS, 'timeout']);

/** Whoever loads only a history, as a backtest does, may have been granted only that route. */
const byRangeAlone = (client: Client): Client => ({
  ...client,
  instant: (text, time, context) => client.range(text, { from: time, to: time, stepMs: SECOND_MS }, context),
});

/** The time after which samples are still on their way. */
export async function lastArrival(
  { selectors, maxAgeMs }: Query,
  probes: Probes,
  { to }: TimeRange,
  { now }: Context,
): Promise<number> {
  if (now - to > maxAgeMs) return to;
  const { late, time } = timingOf(await survey(probes, selectors, now, maxAgeMs), now);
  return late ? time : to;
}

export async function checkPage(
  { selectors, maxAgeMs }: Query,
  probes: Probes,
  page: TimeRange,
  { now }: Context,
): Promise<PageChecks> {
  const { restsOnGap, jobs } = await coverageOf(probes, selectors, page, { now, maxAgeMs });
  return { restsOnGap, lossAt: await failedScrapes(probes, { selectors, jobs, maxAgeMs }, page) };
}
