import type { Feed } from './survey.js';

/** When a query is to be evaluated, so that it does not take samples that have yet to arrive for a fall. */
export interface Timing {
  /** The present, or the last time that every selector has samples for. */
  readonly time: number;
  /** An earlier time, if only some series are behind. They may be late, or may have ended. */
  readonly allPresentAt?: number;
  /** The selector that is most overdue, if any is, and by how much. */
  readonly late?: { readonly series: string; readonly byMs: number };
}

export function timingOf(feeds: readonly Feed[], now: number): Timing {
  const overdue = feeds
    .map(({ series, newest = now, intervalMs }) => ({ series, newest, byMs: now - newest - intervalMs }))
    .filter(({ byMs }) => byMs > 0)
    .sort((a, b) => b.byMs - a.byMs);
  const time = Math.min(now, ...overdue.map(({ newest }) => newest));
  // Half an interval past a series' last sample, the others have had time for theirs, and its own range is still full.
  const earlier = feeds.flatMap(({ furthestBehind = time, intervalMs }) =>
    time - furthestBehind > intervalMs ? Math.round(furthestBehind + intervalMs / 2) : [],
  );
  return { time, allPresentAt: earlier.length > 0 ? Math.min(...earlier) : undefined, late: overdue[0] };
}
