import { HOUR_MS } from '../time/duration.js';
import { PaperFleet } from '../fleet/paper-fleet.js';
import type { Trace } from './trace.js';

/** A trace, and the terms on which every scaler is run against it. */
export interface FleetSetup {
  /** The demand to serve. */
  readonly trace: Trace;
  /** What one replica serves at 100%, in the trace's unit. */
  readonly capacityPerReplica: number;
  /** From ordering a replica until it serves, in milliseconds. */
  readonly leadMs: number;
  /** The opening stretch that is decided but not scored, in milliseconds. */
  readonly warmupMs: number;
}

/** What a series of decisions cost and served, after the warm-up. */
export interface FleetScore {
  /** The steps scored. With none, the means and shares are NaN. */
  readonly steps: number;
  /** Mean billed replicas. A replica is billed from the step after it is ordered, starting or not. */
  readonly replicas: number;
  /** Billed replicas, times the hours that they were billed for. */
  readonly replicaHours: number;
  /** Demand above the ready capacity, as a share of all demand. It is dropped, not queued. */
  readonly unserved: number;
  /** Demand that was served, as a share of the billed capacity. */
  readonly utilization: number;
  /** Replicas ordered in an hour, on average. */
  readonly startsPerHour: number;
}

/** A scaler's decisions, and what came of them. */
export interface FleetRun {
  /** The count chosen at each step, after seeing that step's demand. */
  readonly desired: Int32Array;
  /** The replicas able to serve at each step. */
  readonly ready: Int32Array;
  /** What it cost and served. */
  readonly score: FleetScore;
}

/**
 * Plays decisions through the fleet model and scores them. The first decision's replicas are there from the start.
 *
 * With a lead of `L` steps, rounded up, step `t` is billed `desired[t-1]`. Its ready replicas are the least of
 * `desired[t-L]` to `desired[t-1]`, so scaling down cancels booting replicas first.
 */
export function simulateCounts(
  { trace, capacityPerReplica, leadMs, warmupMs }: FleetSetup,
  desired: Int32Array,
): FleetRun {
  const { stepMs, values } = trace;
  const fleet = new PaperFleet(leadMs, desired[0] ?? 0);
  const ready = desired.map((count, t) => {
    const serving = fleet.readyAt(t * stepMs);
    fleet.scaleTo(count, t * stepMs);
    return serving;
  });

  let [steps, billed, billedWhileKnown, starts, total, dropped] = [0, 0, 0, 0, 0, 0];
  for (let t = Math.round(warmupMs / stepMs); t < desired.length; t++) {
    const replicas = desired[Math.max(0, t - 1)]!;
    steps++;
    billed += replicas;
    starts += Math.max(0, replicas - desired[Math.max(0, t - 2)]!);
    const demand = values[t]! / capacityPerReplica;
    if (Number.isNaN(demand)) continue;
    billedWhileKnown += replicas;
    total += demand;
    dropped += Math.max(0, demand - ready[t]!);
  }
  const share = (part: number, whole: number): number => (steps === 0 ? NaN : whole === 0 ? 0 : part / whole);
  const score = {
    steps,
    replicas: billed / steps,
    replicaHours: (billed * stepMs) / HOUR_MS,
    unserved: share(dropped, total),
    utilization: share(total - dropped, billedWhileKnown),
    startsPerHour: starts / ((steps * stepMs) / HOUR_MS),
  };
  return { desired, ready, score };
}
