import type { History, Series } from '../contracts/predictor.js';
import { MINUTE_MS } from '../time/duration.js';

/** Evenly spaced values, oldest first, with NaN in gaps. */
export interface HistoryOptions {
  /** The demand at each step. */
  values: ArrayLike<number>;
  /** The time of the first value, in epoch milliseconds. Default 0. */
  start?: number;
  /** The length of a step, in milliseconds. Default: a minute. */
  stepMs?: number;
  /** Side signals at the same times, by name. Default: none. */
  sides?: Readonly<Record<string, ArrayLike<number>>>;
  /** Shows only this many values, to replay a series without looking ahead. Default: all. */
  length?: number;
}

/** Views arrays as a `History`, for using or testing a predictor outside a loop. Nothing is copied. */
export function createHistory(options: HistoryOptions): History {
  const { values, start = 0, stepMs = MINUTE_MS, sides = {}, length = values.length } = options;
  const first = Math.floor(start / stepMs);
  const last = first + length - 1;
  const view = (array: ArrayLike<number>): Series => ({
    at: (step) => (step < first || step > last ? NaN : (array[step - first] ?? NaN)),
  });
  const sideViews = Object.fromEntries(Object.entries(sides).map(([name, array]) => [name, view(array)]));
  return { ...view(values), stepMs, first, last, sides: sideViews, revision: '' };
}
