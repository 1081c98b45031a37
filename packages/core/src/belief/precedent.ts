import type { History } from '../contracts/predictor.js';
import { DAY_MS, HOUR_MS } from '../time/duration.js';
import { highestIn } from './peaks.js';
import type { SetAside, Stretch } from './set-aside.js';

/** A history as it was measured, with what is set aside. */
export type Measured = Pick<History, 'at' | 'stepMs' | 'first'>;

const DAYS = [1, 2, 3, 4, 5, 6, 7];
/** How far apart two times of day may be and count as the same. It covers daylight saving. */
const SAME_TIME_MS = HOUR_MS;
/** Two peaks within this factor of each other are alike. */
const ALIKE = 2;
/** A day within this factor of today's level is a guide to it. */
const NEAR = 3;
/** This many brief values that are alike, over more than a day, are how the demand behaves, and no glitch. */
const COMMONPLACE = 12;

/** The steps that lie a day before `step`, two days, and so on up to a week. */
export const onEarlierDays = (step: number, stepMs: number): number[] =>
  DAYS.map((days) => step - Math.ceil((days * DAY_MS) / stepMs));

/**
 * The least that is usual in the hour from this time of day, or NaN if no earlier day is known. After a `fall`, only the
 * days count that had come near its level by then, as a weekend says nothing of a working day. One low day among several
 * may itself have been a fault, so it counts only if it is this weekday.
 */
export function usualLow(measured: Measured, step: number, fall = { from: step, level: 0 }): number {
  const { at, stepMs, first } = measured;
  const reach = Math.ceil(SAME_TIME_MS / stepMs);
  const lows = onEarlierDays(step, stepMs).map((then) => {
    const began = then - (step - fall.from);
    if (NEAR * highestIn(measured, began - reach, began) < fall.level) return Infinity;
    let low = Infinity;
    for (let near = Math.max(first, then); near <= then + reach; near++) if (at(near) < low) low = at(near);
    return low;
  });
  const known = lows.filter((low) => low < Infinity).sort((a, b) => a - b);
  return Math.min(known[known.length > 2 ? 1 : 0] ?? NaN, lows.at(-1)!);
}

/**
 * The earlier stretches that show a surge to be part of the demand, or none. Once is enough for one that lasts and comes
 * at the same time of day. It takes more of brief or untimely ones, and those must be moderate.
 */
export function precedentsOf(surge: Stretch, earlier: SetAside, isModerate: boolean, stepMs: number): SetAside {
  const alike = earlier.filter(({ peak }) => peak <= ALIKE * surge.peak && surge.peak <= ALIKE * peak);
  const reach = SAME_TIME_MS / stepMs;
  const times = onEarlierDays(surge.to, stepMs);
  const timely = alike.filter(({ from, to }) => times.some((then) => from - reach <= then && then <= to + reach));
  const lasting = (stretches: SetAside): number => (surge.lasted ? stretches.filter(({ lasted }) => lasted).length : 0);
  const isHabit = alike.length >= COMMONPLACE && alike[0]!.from < times[0]!;
  const isCommon = timely.length >= 2 || lasting(alike) >= 2 || isHabit;
  return lasting(timely) >= 1 || (isModerate && isCommon) ? alike : [];
}
