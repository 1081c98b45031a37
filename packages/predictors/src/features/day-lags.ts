import { DAY_MS, localTime, MINUTE_MS, type ModelSpec } from '@prescale/core';

/** The earlier days that a forecast looks at: the last week, and the same weekday of the week before. */
export const DAYS_BACK = [1, 2, 3, 4, 5, 6, 7, 14];

/** Clocks change on a quarter of an hour, so the lags hold for all of one. */
const BUCKET_MS = 15 * MINUTE_MS;
const CACHED_BUCKETS = 32;

/** For a step, how many steps back the wall clock read the same on each of `DAYS_BACK`. */
export type DayLags = (step: number) => Int32Array;

export function createDayLags({ stepMs, timezone }: Pick<ModelSpec, 'stepMs' | 'timezone'>): DayLags {
  const local = localTime(timezone);
  const lagsAt = (time: number): Int32Array =>
    Int32Array.from(DAYS_BACK, (days) => {
      const earlier = local.timeOf(local.wallClock(time) - days * DAY_MS);
      return Math.round((time - earlier) / stepMs);
    });
  let latest = lagsAt(0);
  if (timezone === 'UTC') return () => latest;

  const cache = new Map<number, Int32Array>();
  return (step) => {
    const bucket = Math.floor((step * stepMs) / BUCKET_MS);
    let lags = cache.get(bucket);
    if (!lags) {
      if (cache.size >= CACHED_BUCKETS) cache.clear();
      const found = lagsAt(bucket * BUCKET_MS);
      // Equal lags are one array, so that a caller can tell at a glance that nothing has changed.
      if (found.some((lag, day) => lag !== latest[day])) latest = found;
      cache.set(bucket, (lags = latest));
    }
    return lags;
  };
}
