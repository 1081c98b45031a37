import { MINUTE_MS } from '@prescale/core';
import type { Trace } from '@prescale/core/simulate';
import { correlation } from './statistics.js';

/** One step, with the replicas that were serving. */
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

/** A count of ready replicas has none of a start in it, and a start may take more or less than the lead that was given. */
const LEADS_TO_SERVE = [0, 0.25, 0.5, 0.75, 1, 1.5, 2];

export type Observe = (
  trace: Trace,
  replicas: ArrayLike<number>,
  signal: ArrayLike<number>,
  leadMs: number,
) => Observation[];

/** Leaves out the steps within a lead of a rise, so it does not matter whether the count includes booting replicas. */
export const observeSteady: Observe = (trace, replicas, signal, leadMs) => {
  const steady = servingAfter(leadMs, replicas, trace).map((count, t) => (count < replicas[t]! ? NaN : count));
  return observationsOf(trace, steady, signal);
};

/**
 * Keeps those steps, since overload is what causes a rise, and they may be the only ones that show it. How long a
 * counted replica takes to serve is then the time by which the load best explains the signal.
 */
export const observeAll: Observe = (trace, replicas, signal, leadMs) => {
  const readings = LEADS_TO_SERVE.map((leads) => {
    const observations = observationsOf(trace, servingAfter(leads * leadMs, replicas, trace), signal);
    const pairs = observations.flatMap(({ load, signal }) =>
      load > 0 && signal > 0 ? [[load, Math.log(signal)] as const] : [],
    );
    return { observations, fit: correlation(pairs) };
  });
  return readings.reduce((best, reading) => (reading.fit > best.fit ? reading : best)).observations;
};

function servingAfter(startMs: number, replicas: ArrayLike<number>, { stepMs }: Trace): Float64Array {
  const steps = Math.ceil(startMs / stepMs);
  return Float64Array.from(replicas, (count, t) => {
    for (let earlier = Math.max(0, t - steps); earlier < t; earlier++)
      if (replicas[earlier]! < count) count = replicas[earlier]!;
    return count;
  });
}

/** The steps with all three values, oldest first. */
function observationsOf({ values, stepMs }: Trace, serving: Float64Array, signal: ArrayLike<number>): Observation[] {
  const lag = Math.ceil(NEARBY_MS / stepMs);
  const loads = serving.map((count, t) => (count > 0 ? values[t]! / count : NaN));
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
