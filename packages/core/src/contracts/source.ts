import type { Context } from './context.js';
import type { LatencyLimits, ServerReport } from './servers.js';

/** Every kind of signal. */
export const SIGNAL_KINDS = ['arrivals', 'concurrency', 'utilization', 'backlog'] as const;

/**
 * What a source measures, which decides how it is sized.
 *
 * - `arrivals`: requests or tokens a second.
 * - `concurrency`: work that is running or waiting.
 * - `utilization`: how busy the replicas are, summed over them.
 * - `backlog`: items in a queue. Never forecast, as good scaling erases it.
 */
export type SignalKind = (typeof SIGNAL_KINDS)[number];

/** One measurement. */
export interface Sample {
  /** When it was measured, in epoch milliseconds. */
  readonly time: number;
  /** In the source's own unit. One that is negative or not finite counts as missing. */
  readonly value: number;
  /**
   * Why part of the demand may be left out, in a few words, as when a scrape failed. The value is then a lower bound:
   * it can raise the count, and never lowers it or is learned. Default: the value is whole.
   */
  readonly partial?: string;
  /**
   * What the value would have been had the replicas kept up, where a queue has changed it. This is then what is learned,
   * while `value` is still what is served. Default: `value`.
   */
  readonly offered?: number;
}

/** The answer of a source that has no measurement. Missing is not zero: it never lowers capacity. */
export interface Missing {
  /** Why, in a few words. */
  readonly missing: string;
}

/** The times `from`, `from + stepMs` and so on, up to and including `to`, in epoch milliseconds. */
export interface TimeRange {
  readonly from: number;
  readonly to: number;
  /** The time between two samples, in milliseconds. */
  readonly stepMs: number;
}

/** The demand that each replica has now, in any one unit, by the replica's name. */
export type ReplicaLoads = ReadonlyMap<string, number>;

/** Where demand is read. */
export interface MetricSource {
  /** What it measures, which decides how it is sized. */
  readonly kind: SignalKind;
  /** Names what is measured, without secrets. A saved history is used only under the same `id`. */
  readonly id?: string;
  /** A sample older than this many milliseconds is missing. Default: two intervals, and at least two minutes. */
  readonly maxAgeMs?: number;
  /** The newest sample, or why there is none. It rejects if the source could not be asked. */
  read(context: Context): Promise<Sample | Missing>;
  /** Past samples, oldest first, with gaps left out. */
  history?(range: TimeRange, context: Context): Promise<Sample[]>;
  /** Names each series that the value is made of now, without secrets, for `prescale check` to show. */
  matches?(context: Context): Promise<readonly string[]>;
  /** How the demand is spread over the replicas. Asked only before the count falls, so that the idlest go first. */
  readLoads?(context: Context): Promise<ReplicaLoads>;

  /** The same workload's requests a second as they arrive, if this measures something else. An `objective` reads it. */
  readonly arrivals?: MetricSource;
  /** What the replicas are doing, from which their capacity is learned. An `objective` needs it. */
  readServers?(limits: LatencyLimits, context: Context): Promise<ServerReport | Missing>;
  /** Past reports, oldest first, with gaps left out. Those older than a week need only the rates and the tokens. */
  serverHistory?(limits: LatencyLimits, range: TimeRange, context: Context): Promise<ServerReport[]>;
}
