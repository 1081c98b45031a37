import { DAY_MS } from '@prescale/core';
import type { Simulation } from '@prescale/core/simulate';
import type { Accuracy } from './findings.js';

/** A forecast that does not beat both plain guesses by this much has found no pattern. */
const SOME_SKILL = 0.97;

export function accuracyOf({ setup, prescale }: Simulation, quantile: number): Accuracy | undefined {
  const { values, stepMs } = setup.trace;
  const [lead, day, from] = [
    Math.ceil(setup.leadMs / stepMs),
    Math.ceil(DAY_MS / stepMs),
    Math.round(setup.warmupMs / stepMs),
  ];
  const sums = { error: 0, lastValueError: 0, dayMedianError: 0, coverage: 0, within10: 0 };
  let [count, usual] = [0, NaN];
  for (let t = 0; t + lead < values.length; t++) {
    const [present, actual, median] = [values[t]!, values[t + lead]!, prescale.forecast[t]!];
    if (t % Math.ceil(day / 24) === 0 || (Number.isNaN(usual) && present >= 0))
      usual = medianOf(values, t - day + 1, t + 1);
    if (t < from || Number.isNaN(present + actual + median)) continue;
    count++;
    sums.error += Math.abs(median - actual);
    sums.lastValueError += Math.abs(present - actual);
    sums.dayMedianError += Math.abs(usual - actual);
    sums.coverage += Number(actual <= prescale.upper[t]! * (1 + 1e-6));
    sums.within10 += Number(Math.abs(median - actual) <= 0.1 * actual + 1e-9);
  }
  if (count === 0) return undefined;
  const means = Object.fromEntries(Object.entries(sums).map(([key, sum]) => [key, sum / count])) as typeof sums;
  return { ...means, quantile };
}

function medianOf(values: ArrayLike<number>, from: number, to: number): number {
  const known = Float64Array.from({ length: to - from }, (_, i) => values[from + i] ?? NaN).filter(Number.isFinite);
  return known.sort()[known.length >> 1] ?? NaN;
}

export function hasPattern({ error, lastValueError, dayMedianError }: Accuracy): boolean {
  return error < SOME_SKILL * Math.min(lastValueError, dayMedianError);
}
