import type { Attempt, ScalerSettings, Terms } from './scaler.js';

const LEVELS = [0.3, 0.6, 0.9, 0.99, 1];

/** Minimums worth trying: the user's own, and the replicas that cover each of these quantiles of the period's demand. */
export function minimumsOf({ setup, period, minReplicas, maxReplicas }: Terms, quantiles: readonly number[]): number[] {
  const known = Float64Array.from(setup.trace.values).subarray(period.from, period.to).filter(Number.isFinite).sort();
  const covering = (quantile: number): number =>
    Math.ceil((known[Math.floor(quantile * (known.length - 1))] ?? 0) / setup.capacityPerReplica);
  return [
    ...new Set([
      minReplicas,
      ...quantiles.map((quantile) => Math.min(maxReplicas, Math.max(minReplicas, covering(quantile)))),
    ]),
  ];
}

/**
 * Gives a function that lists the minimums to try with the next setting. One that serves the peak by itself is listed
 * only for the first and cheapest setting, as others could only add to its cost.
 */
export function createMinimums(terms: Terms, quantiles = LEVELS): () => number[] {
  let minimums = minimumsOf(terms, quantiles);
  const belowPeak = minimums.length > 1 ? minimums.slice(0, -1) : minimums;
  return () => {
    const listed = minimums;
    minimums = belowPeak;
    return listed;
  };
}

/**
 * Gives a function that yields a run's counts under each minimum, which its scaler calls `name`. The minimum is laid
 * over the counts, which is close to a run with it.
 */
export function layMinimums(
  terms: Terms,
  name: string,
): (settings: ScalerSettings, counts: Int32Array) => Iterable<Attempt> {
  const [minimums, desired] = [createMinimums(terms), new Int32Array(terms.setup.trace.values.length)];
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
