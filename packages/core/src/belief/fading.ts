// The falls that no single sample shows, as the demand has always come with lulls and zeros.
import { DAY_MS } from '../time/duration.js';
import { highestIn, type Peaks } from './peaks.js';
import { type Measured, onEarlierDays } from './precedent.js';

const SLOTS = 3;
const FAR_LOWER = 32;
const QUIET_QUANTILE = 0.25;
/** Without a whole week to go by, a silence may be the first weekend. */
const SILENCE_MS = { inFirstWeek: 3 * DAY_MS, later: 1.5 * DAY_MS };

/** From which step the demand is no longer what it was, and the least that would be like before. */
export type Fading = { readonly from: number; readonly low: number };

/** Work still comes, but for an hour and a half its peaks have been far below any earlier day's, and below its lulls. */
export function shrinking(peaks: Peaks, measured: Measured): Fading | undefined {
  const { slots, stepsASlot } = peaks;
  const oldest = slots.last - SLOTS + 1;
  const peak = Math.max(...Array.from({ length: SLOTS }, (_, i) => slots.at(oldest + i)));
  if (!(peak > 0 && FAR_LOWER * peak < peaks.highest)) return undefined;

  const [from, steps] = [oldest * stepsASlot, SLOTS * stepsASlot];
  const days = onEarlierDays(from, measured.stepMs)
    .filter((then) => then + steps > measured.first)
    .map((then) => highestIn(measured, Math.max(then, measured.first), then + steps - 1));
  const worked = slots
    .slice(-Infinity, oldest - 1)
    .values.filter((one) => one > 0)
    .sort();
  const before = days.length > 0 ? days.filter((one) => one > 0) : worked.subarray(0, 1);
  const low = worked[Math.floor(QUIET_QUANTILE * worked.length)]! / 2;
  return before.length > 0 && FAR_LOWER * peak < Math.min(...before) && peak < low ? { from, low } : undefined;
}

/** No work has come for twice as long as ever before. */
export function silence({ slots, stepsASlot, highest }: Peaks, stepMs: number): Fading | undefined {
  if (slots.at(slots.last) !== 0 || !(highest > 0)) return undefined;
  let [from, silent, longest] = [slots.first, 0, 0];
  for (let slot = slots.first; slot <= slots.last; slot++) {
    const peak = slots.at(slot);
    if (peak === 0) silent++;
    else if (peak > 0) [from, silent, longest] = [slot + 1, 0, from > slots.first ? Math.max(longest, silent) : 0];
  }
  const slotMs = stepsASlot * stepMs;
  const leastMs = (from - slots.first) * slotMs < 7 * DAY_MS ? SILENCE_MS.inFirstWeek : SILENCE_MS.later;
  return silent > 2 * longest && silent * slotMs >= leastMs ? { from: from * stepsASlot, low: 0 } : undefined;
}
