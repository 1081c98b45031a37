import { DAY_MS, type Sample, type TimeRange } from '@prescale/core';
import { type SeriesAggregate, combine, requireAggregate } from '../shared/aggregate.js';
import type { Series } from './answers.js';

/** The answer for one stretch of a history. */
export interface Page {
  readonly series: readonly Series[];
  /** Takes the samples that the series make, and gives those to keep. */
  readonly vet: (samples: Sample[]) => Sample[];
}

// Steps times series. It is under the 11,000 steps that Prometheus allows, and is parsed in a few milliseconds.
const POINTS_PER_PAGE = 10_000;
// Small, since the number of series is not known until it has come.
const FIRST_PAGE_STEPS = 100;
// The server's work grows with the raw samples under a page, whatever the step.
const LONGEST_PAGE_MS = DAY_MS;

/** Loads `range` one page at a time. A step with no value, or with one that is not finite, is left out. */
export async function loadHistory(
  { from, to, stepMs }: TimeRange,
  aggregate: SeriesAggregate | undefined,
  loadPage: (page: TimeRange) => Promise<Page>,
): Promise<Sample[]> {
  const newestFirst: Sample[] = [];
  const seen = new Set<string>();
  let mostSeries = 1;
  let affordable = FIRST_PAGE_STEPS;
  let stepsLeft = Math.floor((to - from) / stepMs) + 1;

  // Backwards, because the oldest pages are often empty and would say nothing of how large a page can be.
  while (stepsLeft > 0) {
    const steps = Math.ceil(Math.min(affordable, LONGEST_PAGE_MS / stepMs, stepsLeft));
    stepsLeft -= steps;
    const start = from + stepsLeft * stepMs;
    const page = { from: start, to: start + (steps - 1) * stepMs, stepMs };
    const { series, vet } = await loadPage(page);

    // Counted over all pages, so that the verdict does not depend on where a page ends.
    for (const { labels } of series) seen.add(JSON.stringify(Object.entries(labels).sort()));
    requireAggregate(seen.size, aggregate);
    mostSeries = Math.max(mostSeries, series.length);
    affordable = POINTS_PER_PAGE / mostSeries;
    newestFirst.push(...vet(samplesOf(series, page, aggregate)).reverse());
  }
  return newestFirst.reverse();
}

function samplesOf(series: readonly Series[], { from, to, stepMs }: TimeRange, aggregate?: SeriesAggregate): Sample[] {
  const steps = Array.from({ length: (to - from) / stepMs + 1 }, (): number[] => []);
  for (const { samples } of series) {
    // Rounded, as times come as fractions of a second, and a caching proxy may move them onto its own grid.
    for (const { time, value } of samples) steps[Math.round((time - from) / stepMs)]?.push(value);
  }
  return steps
    .map((values, step) => ({ time: from + step * stepMs, value: combine(values, aggregate) }))
    .filter(({ value }) => Number.isFinite(value));
}
