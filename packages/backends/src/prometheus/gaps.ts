import { MINUTE_MS, type TimeRange } from '@prescale/core';
import { type Probes, valuesOf } from './probes.js';
import { rangeMsOf, type Selector } from './selectors.js';
import { LATELY_MS, LOOKBACK_MS } from './survey.js';

/** How a query was fed during a page of history. */
export interface Coverage {
  /** Whether the value at a time rests on a gap in the samples: a repeated gauge, or a rate over too few of them. */
  readonly restsOnGap: (time: number) => boolean;
  readonly jobs: readonly string[];
}

/** For each step: whether a selector has a sample in the `maxAge` up to it. */
type Timeline = readonly boolean[];

const STEP_MS = MINUTE_MS;
const stepsIn = (ms: number): number => Math.ceil(ms / STEP_MS);

/** Reads each selector once, as the questions that are asked of the present would be slow over weeks. */
export async function coverageOf(
  probes: Probes,
  selectors: readonly Selector[],
  page: TimeRange,
  { now, maxAgeMs }: { now: number; maxAgeMs: number },
): Promise<Coverage> {
  // A gap is known to be one only once it has lasted for `maxAge`.
  const to = Math.max(page.to, Math.min(page.to + stepsIn(maxAgeMs) * STEP_MS, now));
  const from = page.from - 2 * LATELY_MS;
  const questions = selectors.map(({ series }) => `group by (job) (last_over_time(${series}[${maxAgeMs}ms]))`);
  const found = await probes.ask(Object.fromEntries(questions.entries()), { from, to, stepMs: STEP_MS });
  const stepOf = (time: number): number => Math.round((time - from) / STEP_MS);

  const checks = selectors.map((selector, index) => {
    const timeline = Array.from({ length: Math.floor((to - from) / STEP_MS) + 1 }, () => false);
    for (const { samples } of found(`${index}`)) for (const { time } of samples) timeline[stepOf(time)] = true;
    return gapCheck(timeline, rangeMsOf(selector), maxAgeMs);
  });
  return {
    restsOnGap: (time) => checks.some((check) => check(stepOf(time))),
    jobs: selectors.flatMap((_, index) => valuesOf('job', found(`${index}`))),
  };
}

function gapCheck(timeline: Timeline, rangeMs: number, maxAgeMs: number): (step: number) => boolean {
  const between = (first: number, last: number) => timeline.slice(Math.max(0, first), Math.max(0, last + 1));
  const wasFed = (step: number, withinMs: number) => between(step - stepsIn(withinMs), step).includes(true);
  if (rangeMs === 0) return (step) => timeline[step] === false && wasFed(step, LOOKBACK_MS);

  // A counter bridges a gap in the middle of a range. Only one at either end makes its rate too low.
  const isInGap = (step: number) => between(step, step + stepsIn(maxAgeMs)).includes(false);
  return (step) => {
    const start = step - stepsIn(rangeMs);
    const isDraining = isInGap(step) && wasFed(step, Math.min(rangeMs, LATELY_MS));
    return isDraining || (timeline[step] === true && isInGap(start) && wasFed(start, LATELY_MS));
  };
}
