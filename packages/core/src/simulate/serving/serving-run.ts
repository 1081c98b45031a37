import type { ServerReport } from '../../contracts/servers.js';
import { HOUR_MS } from '../../time/duration.js';
import { mapCauses, type MissCause } from './misses.js';
import type { ServingSetup } from './setup.js';

/** What a series of decisions cost, and what share of the requests missed the objective, after the warm-up. */
export interface ServingScore {
  /** The steps scored. With none, the means and shares are NaN. */
  readonly steps: number;
  /** Mean billed replicas. A replica is billed from when it is ordered, starting or not. */
  readonly replicas: number;
  /** Billed replicas, times the hours that they were billed for. */
  readonly replicaHours: number;
  /** Replicas ordered in an hour, on average. */
  readonly startsPerHour: number;
  /** The requests that arrived. */
  readonly requests: number;
  /** The share of them that missed. It is judged on each request's own times, not on a histogram. */
  readonly missed: number;
  /** The share that missed for each cause. */
  readonly missedBy: Readonly<Record<MissCause, number>>;
}

/** A scaler's decisions in the world with latency, and what came of them. */
export interface ServingRun {
  /** The count chosen at the end of each step, after seeing its report. */
  readonly desired: Int32Array;
  /** The replicas that were serving as each step ended. */
  readonly ready: Int32Array;
  /** What the servers reported of each step. There is none in a gap of the trace. */
  readonly reports: readonly (ServerReport | undefined)[];
  /** The requests that arrived in each step. They are the same for every scaler, and 0 in a gap. */
  readonly requests: Float64Array;
  /** How many of those went on to miss the objective. */
  readonly missed: Float64Array;
  /** The same, for each cause. */
  readonly missedBy: Readonly<Record<MissCause, Float64Array>>;
  /** What it cost and missed. */
  readonly score: ServingScore;
}

/** `billed` has the replicas that were paid for in each step. */
export function scoreServing(
  { trace: { stepMs }, warmupMs = 0 }: ServingSetup,
  run: Omit<ServingRun, 'score'>,
  billed: Int32Array,
): ServingScore {
  const first = Math.round(warmupMs / stepMs);
  const total = (series: Float64Array | Int32Array): number => {
    let sum = 0;
    for (let step = first; step < series.length; step++) sum += series[step]!;
    return sum;
  };
  const steps = Math.max(0, billed.length - first);
  const requests = total(run.requests);
  const share = (missed: Float64Array): number => (steps === 0 ? NaN : requests === 0 ? 0 : total(missed) / requests);
  const starts = billed.map((count, step) => Math.max(0, count - (billed[step - 1] ?? count)));
  return {
    steps,
    replicas: total(billed) / steps,
    replicaHours: (total(billed) * stepMs) / HOUR_MS,
    startsPerHour: total(starts) / ((steps * stepMs) / HOUR_MS),
    requests,
    missed: share(run.missed),
    missedBy: mapCauses((cause) => share(run.missedBy[cause])),
  };
}
