import { type Strain, unserved } from '../frame/learned-capacity.js';

/** Sums that fade: of the requests and those that missed, and of the need and the part of it that was to miss. */
export type Calibration = {
  readonly minutes: number;
  readonly requests: number;
  readonly missed: number;
  readonly need: number;
  readonly expected: number;
};

export const UNCALIBRATED: Calibration = { minutes: 0, requests: 0, missed: 0, need: 0, expected: 0 };

const MEMORY_MINUTES = 4 * 1440;
/** This long a record counts as much as the belief that the two agree. */
const CONVINCING_MINUTES = 360;
const [LEAST, MOST] = [0.75, 2];

/** One report: `requests` and `need` are of the same moment, and `missed` is a share. */
export type Outturn = { requests: number; missed: number; need: number; replicas: number; minutes: number };

export function calibrate(before: Calibration, now: Outturn, strain: Strain): Calibration {
  const { requests, missed, need, replicas, minutes } = now;
  const kept = Math.exp(-minutes / MEMORY_MINUTES);
  return {
    minutes: kept * before.minutes + minutes,
    requests: kept * before.requests + minutes * requests,
    missed: kept * before.missed + minutes * requests * (missed - strain.incurable),
    need: kept * before.need + minutes * need,
    expected: kept * before.expected + minutes * unserved(need, replicas, strain),
  };
}

/** How many times more requests have missed than the load accounts for, as a queue outlasts its cause. */
export function excessOf({ minutes, requests, missed, need, expected }: Calibration, aim: number): number {
  const agreed = (aim * CONVINCING_MINUTES) / minutes + aim / 10;
  return Math.max(LEAST, Math.min(MOST, (missed / requests + agreed) / (expected / need + agreed) || 1));
}
