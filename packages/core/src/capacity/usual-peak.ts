import type { History } from '../contracts/predictor.js';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../time/duration.js';

/** Back to the same day of last week, and not so near that a rise is its own precedent. */
const [FROM_MS, TO_MS] = [8 * DAY_MS, 6 * HOUR_MS];
const SMOOTHED_MS = 15 * MINUTE_MS;

/** The highest level that the demand has held in the past week, once there is a day of it to tell by. */
export function usualPeak(history: History, hour: number): number | undefined {
  const { first, stepMs } = history;
  const stepAt = (agoMs: number): number => Math.floor((hour * HOUR_MS - agoMs) / stepMs);
  const [from, to, gain] = [Math.max(first, stepAt(FROM_MS)), stepAt(TO_MS), Math.min(1, stepMs / SMOOTHED_MS)];
  let [level, peak, steps] = [0, 0, 0];
  for (let step = from; step < to; step++) {
    const value = history.at(step);
    if (!(value >= 0)) continue;
    level += gain * (value - level);
    peak = Math.max(peak, level);
    steps++;
  }
  return steps * stepMs >= DAY_MS - TO_MS ? peak : undefined;
}
