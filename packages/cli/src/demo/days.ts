import { DAY_MS, HOUR_MS } from '@prescale/core';
import type { ServingRun, Trace } from '@prescale/core/simulate';

/** How one day went. */
export interface Day {
  /** The share of its requests that missed the objective. */
  readonly missed: number;
  readonly replicaHours: number;
}

export function daysOf({ stepMs }: Trace, { requests, missed, desired }: ServingRun): Day[] {
  const steps = DAY_MS / stepMs;
  return Array.from({ length: requests.length / steps }, (_, day) => {
    const sum = (valueAt: (step: number) => number): number =>
      Array.from({ length: steps }, (_, i) => valueAt(day * steps + i)).reduce((a, b) => a + b);
    return {
      missed: sum((step) => missed[step]!) / sum((step) => requests[step]!),
      replicaHours: (sum((step) => desired[Math.max(0, step - 1)]!) * stepMs) / HOUR_MS,
    };
  });
}

/** A time of day: `06:00`. */
export function clockTime(ms: number): string {
  return new Date(ms).toISOString().slice(11, 16);
}
