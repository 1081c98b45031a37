import type { FleetSetup } from '@prescale/core/simulate';
import type { Point } from './curve.js';
import type { ByPeriod, Period } from './periods.js';

export type Scorer = (desired: Int32Array) => ByPeriod<Point>;

/** Scores counts as core's `simulateCounts` does, but for each period, and quickly enough for thousands of settings. */
export function createScorer({ trace, capacityPerReplica, leadMs }: FleetSetup, periods: ByPeriod<Period>): Scorer {
  const { length } = trace.values;
  const lead = Math.ceil(leadMs / trace.stepMs);
  const need = Float64Array.from(trace.values, (value) => value / capacityPerReplica || 0);
  // Running totals, so that a period is a difference of two.
  const [needed, billed, dropped] = [0, 0, 0].map(() => new Float64Array(length + 1)) as [
    Float64Array,
    Float64Array,
    Float64Array,
  ];
  for (let t = 0; t < length; t++) needed[t + 1] = needed[t]! + need[t]!;
  /** The steps of the last lead whose counts may yet be its least, oldest and lowest first. */
  const lows = new Int32Array(length + 1);

  function pointOf({ from, to }: Period): Point {
    const total = needed[to]! - needed[from]!;
    return {
      replicas: (billed[to]! - billed[from]!) / (to - from),
      unserved: total && (dropped[to]! - dropped[from]!) / total,
    };
  }

  return (desired) => {
    let [head, tail] = [0, 0];
    for (let t = 0; t < length; t++) {
      const previous = t === 0 ? 0 : t - 1;
      const count = desired[previous]!;
      while (tail > head && desired[lows[tail - 1]!]! >= count) tail--;
      lows[tail++] = previous;
      if (lows[head]! < t - lead) head++;
      const short = need[t]! - desired[lows[head]!]!;
      billed[t + 1] = billed[t]! + count;
      dropped[t + 1] = short > 0 ? dropped[t]! + short : dropped[t]!;
    }
    return { whole: pointOf(periods.whole), earlier: pointOf(periods.earlier), later: pointOf(periods.later) };
  };
}
