import { DAY_MS } from '@prescale/core';
import type { Simulation } from '@prescale/core/simulate';
import type { Accuracy } from './findings.js';

/** A forecast that does not beat both plain guesses by this much has found no pattern. */
const SOME_SKILL = 0.97;

export function accuracyOf({ job, prescale }: Simulation, quantile: number): Accuracy | undefined {
  const { values, stepMs } = job.trace;
  const [lead, day, from] = [
    Math.ceil(job.leadMs / stepMs),
    Math.ceil(DAY_MS / stepMs),
    Math.round(job.warmupMs / stepMs),
  ];
  const sums = { error: 0, lastValueError: 0, dayMeanError: 0, coverage: 0, within10: 0 };
  let [count, dayTotal, dayCount] = [0, 0, 0];
  for (let t = 0; t + lead < values.length; t++) {
    const [present, leaving, actual, median] = [
      values[t]!,
      values[t - day] ?? NaN,
      values[t + lead]!,
      prescale.forecast[t]!,
    ];
    dayTotal += (present || 0) - (leaving || 0);
    dayCount += Number(present >= 0) - Number(leaving >= 0);
    if (t < from || Number.isNaN(present + actual + median)) continue;
    count++;
    sums.error += Math.abs(median - actual);
    sums.lastValueError += Math.abs(present - actual);
    sums.dayMeanError += Math.abs(dayTotal / dayCount - actual);
    sums.coverage += Number(actual <= prescale.upper[t]! * (1 + 1e-6));
    sums.within10 += Number(Math.abs(median - actual) <= 0.1 * actual + 1e-9);
  }
  if (count === 0) return undefined;
  const means = Object.fromEntries(Object.entries(sums).map(([key, sum]) => [key, sum / count])) as typeof sums;
  return { ...means, quantile };
}

export function hasPattern({ error, lastValueError, dayMeanError }: Accuracy): boolean {
  return error < SOME_SKILL * Math.min(lastValueError, dayMeanError);
}
