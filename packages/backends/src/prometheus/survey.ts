import { HOUR_MS, MINUTE_MS, SECOND_MS } from '@prescale/core';
import { type Findings, type Probes, valuesOf } from './probes.js';
import type { Selector } from './selectors.js';

/** What is known of the samples that a selector reads. An answer cannot show it: its time is that of evaluation. */
export interface Feed extends Selector {
  /** It feeds the query with nothing but samples older than `maxAge`. */
  readonly isStale: boolean;
  /** Its range begins in a gap, so a rate over it is too low. */
  readonly isRefilling: boolean;
  /** The time of its newest sample, if it has a series now. */
  readonly newest?: number;
  /** The time of the last sample of the series that is furthest behind, but within `maxAge`. */
  readonly furthestBehind?: number;
  /** The time between two samples, or a little more. */
  readonly intervalMs: number;
  /** The scrape jobs that have fed it lately. */
  readonly jobs: readonly string[];
}

/** For how long Prometheus repeats the last sample of a series that has not been marked as ended. */
export const LOOKBACK_MS = 5 * MINUTE_MS;
/** A selector that was fed within this time has a gap. One that was not is merely unused. */
export const LATELY_MS = HOUR_MS;

/** Asks how each selector is being fed at `now`. */
export async function survey(
  probes: Probes,
  selectors: readonly Selector[],
  now: number,
  maxAgeMs: number,
): Promise<Feed[]> {
  const together: Record<string, string> = {};
  const apart: Record<string, string> = {};
  selectors.forEach((selector, index) => {
    together[`stale ${index}`] = staleQuestion(selector, maxAgeMs);
    // A selector of several names is refused by functions that drop the name, which must not cost the age check.
    const questions = selector.series.startsWith('{') ? apart : together;
    for (const [name, text] of Object.entries(timingQuestions(selector, maxAgeMs)))
      questions[`${name} ${index}`] = text;
  });
  const answers = await Promise.all([together, apart].map((questions) => probes.ask(questions, now)));

  return selectors.map((selector, index) => {
    const found: Findings = (name) => answers.flatMap((findings) => findings(`${name} ${index}`));
    return feedOf(selector, found, now, maxAgeMs);
  });
}

// A selector that matches nothing at all feeds the query nothing: `a or b` is not stale for want of `b`.
function staleQuestion({ series, range }: Selector, maxAgeMs: number): string {
  const noneRead = range ? `absent_over_time(${series}[${range}])` : `absent(${series})`;
  return `absent_over_time(${series}[${maxAgeMs}ms]) unless on() ${noneRead}`;
}

function timingQuestions({ series, range }: Selector, maxAgeMs: number): Record<string, string> {
  const beforeRange = (ms: number): string => `${series}[${ms}ms] offset ${range}`;
  return {
    newest: `max(timestamp(${series}))`,
    recent: `max(count_over_time(${series}[${LOOKBACK_MS}ms]))`,
    lately: `max by (job) (count_over_time(${series}[${LATELY_MS}ms]))`,
    ...(range && {
      behind: `min(timestamp(${series}) >= time() - ${maxAgeMs / SECOND_MS})`,
      gap: `absent_over_time(${beforeRange(shortestGapMs(maxAgeMs))}) and on() last_over_time(${beforeRange(LATELY_MS)})`,
    }),
  };
}

/** A little over the longest scrape interval that suits `maxAge`, which is half of it. */
const shortestGapMs = (maxAgeMs: number): number => Math.ceil(0.625 * maxAgeMs);

function feedOf(selector: Selector, found: Findings, now: number, maxAgeMs: number): Feed {
  const numbers = (name: string): number[] => found(name).flatMap(({ samples }) => samples.map(({ value }) => value));
  const timeOf = (name: string) => numbers(name).map((seconds) => Math.round(seconds * SECOND_MS))[0];
  const newest = timeOf('newest');
  const ageMs = now - (newest ?? now);
  // Both are too long for a young series, and the longer window is the more exact for an old one.
  const spacing = (name: string, windowMs: number) => (windowMs - ageMs) / (Math.max(1, ...numbers(name)) - 1);
  const intervalMs = Math.min(spacing('recent', LOOKBACK_MS), spacing('lately', LATELY_MS));

  return {
    ...selector,
    isStale: found('stale').length > 0 || ageMs > maxAgeMs,
    isRefilling: found('gap').length > 0 && newest !== undefined && intervalMs < shortestGapMs(maxAgeMs),
    newest,
    furthestBehind: timeOf('behind'),
    intervalMs,
    jobs: valuesOf('job', found('lately')),
  };
}
