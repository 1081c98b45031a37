import type { FleetSetup } from '@prescale/core/simulate';
import type { Point } from './curve.js';
import type { Period } from './scaler.js';

/** Scores counts as core's `simulateCounts` does, but quickly enough for thousands of settings. */
export function createScorer(
  { trace, capacityPerReplica, leadMs }: FleetSetup,
  { from, to }: Period,
): (desired: Int32Array) => Point {
  const lead = Math.ceil(leadMs / trace.stepMs);
  const need = Float64Array.from(trace.values, (value) => value / capacityPerReplica || 0);
  const needed = need.subarray(from, to).reduce((sum, one) => sum + one, 0);
  /** The steps of the last lead whose counts may yet be its least, oldest and lowest first. */
  const lows = new Int32Array(to + 1);

  return (desired) => {
    let [head, tail, billed, dropped] = [0, 0, 0, 0];
    for (let t = Math.max(0, from - lead); t < to; t++) {
      const previous = t === 0 ? 0 : t - 1;
      const count = desired[previous]!;
      while (tail > head && desired[lows[tail - 1]!]! >= count) tail--;
      lows[tail++] = previous;
      if (lows[head]! < t - lead) head++;
      if (t < from) continue;
      const short = need[t]! - desired[lows[head]!]!;
      billed += count;
      if (short > 0) dropped += short;
    }
    return { replicas: billed / (to - from), unserved: needed && dropped / needed };
  };
}
