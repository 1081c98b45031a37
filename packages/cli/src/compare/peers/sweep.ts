import { HOUR_MS, MINUTE_MS } from '@prescale/core';
import type { FleetSetup } from '@prescale/core/simulate';
import { levelsOf } from '../levels.js';
import type { Attempt, Settings, Terms } from '../scaler.js';

/** Shares of a replica's capacity to aim at. Above 1, some demand is dropped on purpose. */
export const TARGETS = [1.25, 1.1, 1, 0.9, 0.8, 0.7, 0.6, 0.45, 0.3, 0.15];
const LEVELS = [0.3, 0.6, 0.9, 0.99, 1];

/**
 * Gives a function that lists the minimums to try with the next setting. One that serves the peak by itself is listed
 * only for the first and cheapest setting, as others could only add to its cost.
 */
export function createMinimums(terms: Terms, quantiles = LEVELS): () => number[] {
  let minimums = levelsOf(terms, terms.periods.whole, quantiles);
  const belowPeak = minimums.length > 1 ? minimums.slice(0, -1) : minimums;
  return () => {
    const listed = minimums;
    minimums = belowPeak;
    return listed;
  };
}

/**
 * Scale-down delays to try: the HPA's default, one that outlasts a boot so that a dip cancels no order, and the hour that
 * is the most that Kubernetes and Knative allow.
 */
export function delaysMsOf({ leadMs }: FleetSetup): number[] {
  return [...new Set([5 * MINUTE_MS, Math.min(HOUR_MS, Math.max(20 * MINUTE_MS, leadMs)), HOUR_MS])];
}

/**
 * Gives a function that yields a run's counts under each minimum, which its scaler calls `name`. The minimum is laid
 * over the counts, as it is for our own settings.
 */
export function layMinimums(terms: Terms, name: string): (settings: Settings, counts: Int32Array) => Iterable<Attempt> {
  const minimums = createMinimums(terms);
  const desired = new Int32Array(terms.setup.trace.values.length);
  return function* (settings, counts) {
    for (const minimum of minimums()) {
      yield { settings: { ...settings, [name]: minimum }, desired: clamp(counts, minimum, terms.maxReplicas, desired) };
    }
  };
}

/** Copies counts into `into`, within bounds. */
export function clamp(counts: Int32Array, least: number, most: number, into: Int32Array): Int32Array {
  for (let t = 0; t < counts.length; t++) into[t] = Math.min(most, Math.max(least, counts[t]!));
  return into;
}
