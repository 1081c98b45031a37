import type { Capacity, Shortfall } from '../../contracts/backend.js';
import type { LoopEvent } from '../../contracts/context.js';
import type { LatencyKind, LatencyLimits, ServerReport } from '../../contracts/servers.js';
import type { Decision, Outcome } from '../../frame/decision.js';
import type { DemandForecast } from '../../frame/demand-forecast.js';
import type { Span } from './times.js';

/** One tick of a scenario that was played. */
export interface Step {
  /** In epoch milliseconds. */
  readonly time: number;
  /** `undefined` in a gap. */
  readonly demand: number | undefined;
  /** The replicas able to serve this step's demand. Those of `tiers` each count for what they serve. */
  readonly ready: number;
  /** The replicas that were ready or booting as the step began. */
  readonly billed: number;
  /** With `tiers`: what each had as the step began, by its name. */
  readonly tiers?: Readonly<Record<string, Capacity>>;
  /** With `tiers`: what that cost for an hour, with all that is reserved. */
  readonly hourlyCost?: number;
  /** What the backend was set to once the tick had ended. */
  readonly requested: number;
  /** What was ordered and is not coming, as in a stockout, once the tick had ended. */
  readonly shortfall: Shortfall | undefined;
  /** `undefined` if the tick made none. */
  readonly decision: Decision | undefined;
  /** What became of the decision. */
  readonly outcome: Outcome | undefined;
  /** Why the last value stood in for the predictor, if it did. */
  readonly fallback: DemandForecast['fallback'];
  /** What the loop said during the tick. */
  readonly events: readonly LoopEvent[];
  /** With `serving`: what the servers reported. */
  readonly report?: ServerReport;
  /** With `serving`: the share of this step's requests, from 0 to 1, that missed the objective or gave up. */
  readonly missed?: number;
}

/** What became of the requests of a play with servers. */
export interface Judge {
  /** The latencies that the servers have. */
  readonly kinds: readonly LatencyKind[];
  /** For each step, the share that gave up or passed one of some limits, by default the objective's. */
  missedOf(limits?: LatencyLimits): Float64Array;
}

/** All the steps, and what it takes to judge them. */
export interface Played extends Span {
  readonly steps: readonly Step[];
  readonly stepMs: number;
  readonly leadMs: number;
  /** What one replica can serve at a time. */
  readonly capacityAt: (time: number) => number;
  readonly judge?: Judge;
  readonly gpusPerReplica: number;
  /** As a share of demand. */
  readonly goal: number | undefined;
}

/** The position of the step that a time falls in. */
export const indexAt = ({ from, stepMs }: Pick<Played, 'from' | 'stepMs'>, time: number): number =>
  Math.floor((time - from) / stepMs);
