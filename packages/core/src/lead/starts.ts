import { DAY_MS, HOUR_MS } from '../time/duration.js';

/** When an increase became ready, and how long that had taken. */
export type Start = { readonly time: number; readonly tookMs: number };

/** Longer than this is an outage, not a start. */
export const LONGEST_START_MS = 2 * HOUR_MS;
/** A start in under this share of the slowest one's time found a warm node or a cached image. */
export const WARM_SHARE = 0.5;
const QUANTILE = 0.9;
const MOST_COLD = 20;
/** Kept only for when the cold ones have all expired. */
const MOST_WARM = 5;
/** Without this, one slow start would set the lead for good. */
const LIFE_MS = 90 * DAY_MS;

/** The starts worth remembering after one more. Warm ones never displace a cold one, however many there are. */
export function withStart(starts: readonly Start[], start: Start): Start[] {
  const recent = [...starts, start].filter(
    ({ time, tookMs }) => start.time - time < LIFE_MS && tookMs <= LONGEST_START_MS,
  );
  const cold = coldAmong(recent);
  const kept = new Set([...cold.slice(-MOST_COLD), ...recent.filter((one) => !cold.includes(one)).slice(-MOST_WARM)]);
  return recent.filter((one) => kept.has(one));
}

/** A high quantile of the cold starts, if there has been a start. */
export function coldStartMs(starts: readonly Start[]): number | undefined {
  const times = coldAmong(starts).map(({ tookMs }) => tookMs);
  return times.sort((a, b) => a - b)[Math.ceil(QUANTILE * times.length) - 1];
}

function coldAmong(starts: readonly Start[]): Start[] {
  const slowestMs = Math.max(...starts.map(({ tookMs }) => tookMs));
  return starts.filter(({ tookMs }) => tookMs >= WARM_SHARE * slowestMs);
}
