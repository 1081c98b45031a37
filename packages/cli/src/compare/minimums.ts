import type { Terms } from './scaler.js';

/** Minimums worth trying: the user's own, and the replicas that cover each of these quantiles of the period's demand. */
export function minimumsOf({ setup, period, minReplicas, maxReplicas }: Terms, quantiles: readonly number[]): number[] {
  const known = Float64Array.from(setup.trace.values).subarray(period.from, period.to).filter(Number.isFinite).sort();
  const covering = (quantile: number): number =>
    Math.ceil((known[Math.floor(quantile * (known.length - 1))] ?? 0) / setup.capacityPerReplica);
  const minimums = quantiles.map((quantile) => Math.min(maxReplicas, Math.max(minReplicas, covering(quantile))));
  return [...new Set([minReplicas, ...minimums])];
}

/** Copies counts into `into`, within bounds. */
export function clamp(counts: Int32Array, least: number, most: number, into: Int32Array): Int32Array {
  for (let t = 0; t < counts.length; t++) into[t] = Math.min(most, Math.max(least, counts[t]!));
  return into;
}
