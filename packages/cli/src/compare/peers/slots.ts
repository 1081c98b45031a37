import { DAY_MS, HOUR_MS, localTime } from '@prescale/core';
import type { Terms } from '../scaler.js';
import { leadOf } from './steps.js';

export const HOURS_A_DAY = DAY_MS / HOUR_MS;

/** For each step, and for one lead beyond the last, its hour on the user's wall clock, counted from 1970. */
export function localHoursOf({ setup, timezone }: Terms): Int32Array {
  const { start, stepMs, values } = setup.trace;
  const zone = localTime(timezone);
  return new Int32Array(values.length + leadOf(setup)).map((_, t) =>
    Math.floor(zone.wallClock(start + t * stepMs) / HOUR_MS),
  );
}

const remainder = (value: number, divisor: number): number => ((value % divisor) + divisor) % divisor;

export const hourOfDay = (hour: number): number => remainder(hour, HOURS_A_DAY);

/** 1970 began on a Thursday. */
export const isWeekend = (hour: number): boolean => remainder(Math.floor(hour / HOURS_A_DAY) + 3, 7) >= 5;
