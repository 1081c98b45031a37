import { MINUTE_MS } from '@prescale/core';
import type { Trace } from '@prescale/core/simulate';

/** One step at which it is known how many replicas were serving. */
export interface Observation {
  /** The demand for each replica. */
  readonly load: number;
  /** The same a few minutes before or after, which shares the load's level and not its noise. */
  readonly nearbyLoad: number;
  /** Utilisation or latency. */
  readonly signal: number;
}

/** Longer than the window of a usual `rate`. */
const NEARBY_MS = 3 * MINUTE_MS;
/** Neighbouring steps say much the same, so more than this costs time and adds little. */
const MOST_STEPS = 20_000;

/**
 * The steps with all three values, oldest first. Those within a lead of a rise are left out, so it does not matter
 * whether the count includes replicas that are still booting.
 */
export function observe(
  { values, stepMs }: Trace,
  replicas: ArrayLike<number>,
  signal: ArrayLike<number>,
  leadMs: number,
): Observation[] {
  const [leadSteps, lag] = [Math.ceil(leadMs / stepMs), Math.ceil(NEARBY_MS / stepMs)];
  const loads = Float64Array.from(values, (demand, t) => {
    const count = replicas[t]!;
    for (let earlier = Math.max(0, t - leadSteps); earlier < t; earlier++) if (replicas[earlier]! < count) return NaN;
    return count > 0 ? demand / count : NaN;
  });
  const observations: Observation[] = [];
  const stride = Math.ceil(loads.length / MOST_STEPS);
  loads.forEach((load, t) => {
    if (t % stride !== 0) return;
    // With long steps, little of the noise is left in a value, and a neighbour says little of it.
    const nearbyLoad = stepMs > 5 * MINUTE_MS ? load : loads[t - lag]! >= 0 ? loads[t - lag]! : loads[t + lag]!;
    if (load >= 0 && nearbyLoad >= 0 && signal[t]! >= 0) observations.push({ load, nearbyLoad, signal: signal[t]! });
  });
  return observations;
}
