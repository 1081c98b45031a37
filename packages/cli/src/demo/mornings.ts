import { DAY_MS, SECOND_MS } from '@prescale/core';
import type { FleetSetup, FleetRun } from '@prescale/core/simulate';
import { SPIKE } from './incident.js';

/** The requests of a stretch of time. */
export interface Requests {
  readonly total: number;
  readonly dropped: number;
}

/** The requests from step `from` up to step `to`, of a trace in requests a second. */
export function requestsOf(
  { trace, capacityPerReplica }: FleetSetup,
  { ready }: FleetRun,
  from = 0,
  to = ready.length,
): Requests {
  const seconds = trace.stepMs / SECOND_MS;
  let [total, dropped] = [0, 0];
  for (let t = from; t < to; t++) {
    total += seconds * trace.values[t]!;
    dropped += seconds * Math.max(0, trace.values[t]! - ready[t]! * capacityPerReplica);
  }
  return { total, dropped };
}

/** The requests of each day's spike. */
export function spikesOf(setup: FleetSetup, run: FleetRun): Requests[] {
  const { stepMs, values } = setup.trace;
  return Array.from({ length: (values.length * stepMs) / DAY_MS }, (_, day) =>
    requestsOf(setup, run, (day * DAY_MS + SPIKE.fromMs) / stepMs, (day * DAY_MS + SPIKE.toMs) / stepMs),
  );
}

/** A time of day: `06:00`. */
export function clockTime(ms: number): string {
  return new Date(ms).toISOString().slice(11, 16);
}
