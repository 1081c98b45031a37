import type { Period } from './periods.js';
import type { Terms } from './scaler.js';

/** Minimums worth trying: the user's own, and the replicas that cover each of these quantiles of a period's demand. */
export function levelsOf(
  { setup, minReplicas, maxReplicas }: Terms,
  { from, to }: Period,
  quantiles: readonly number[],
): number[] {
  const known = Float64Array.from(setup.trace.values).subarray(from, to).filter(Number.isFinite).sort();
  const covering = (quantile: number): number =>
    Math.ceil((known[Math.floor(quantile * (known.length - 1))] ?? 0) / setup.capacityPerReplica);
  return [
    ...new Set([
      minReplicas,
      ...quantiles.map((quantile) => Math.min(maxReplicas, Math.max(minReplicas, covering(quantile)))),
    ]),
  ];
}
