import { DAY_MS, localTime, MINUTE_MS, type ModelSpec } from '@prescale/core';

/** How many earlier days a forecast looks at. */
export const DAYS = 7;

/** Clocks change on a quarter of an hour, so the lags hold for all of one. */
const BUCKET_MS = 15 * MINUTE_MS;
const CACHED_BUCKETS = 32;

/** For a step, how many steps back the wall clock read the same on each earlier day, yesterday first. */
export type DayLags = (step: number) => Int32Array;

export function createDayLags({ stepMs, timezone }: Pick<ModelSpec, 'stepMs' | 'timezone'>): DayLags {
  const local = localTime(timezone);
  const lagsAt = (time: number): Int32Array =>
    Int32Array.from({ length: DAYS }, (_, day) => {
      const earlier = local.timeOf(local.wallClock(time) - (day + 1) * DAY_MS);
      return Math.round((time - earlier) / stepMs);
    });
  if (timezone === 'UTC') {
    const lags = lagsAt(0);
    return () => lags;
  }
  const cache = new Map<number, Int32Array>();
  return (step) => {
    const bucket = Math.floor((step * stepMs) / BUCKET_MS);
    let lags = cache.get(bucket);
    if (!lags) {
      if (cache.size >= CACHED_BUCKETS) cache.clear();
      cache.set(bucket, (lags = lagsAt(bucket * BUCKET_MS)));
    }
    return lags;
  };
}
