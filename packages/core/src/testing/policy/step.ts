import type { Shortfall } from '../../contracts/backend.js';
import type { LoopEvent } from '../../contracts/context.js';
import type { Decision, Outcome } from '../../frame/decision.js';
import type { DemandForecast } from '../../frame/demand-forecast.js';
import type { Span } from './times.js';

/** One tick of a scenario that was played. */
export interface Step {
  /** In epoch milliseconds. */
  readonly time: number;
  /** `undefined` in a gap. */
  readonly demand: number | undefined;
  /** The replicas able to serve this step's demand. */
  readonly ready: number;
  /** The replicas that were ready or booting as the step began. */
  readonly billed: number;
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
}

/** All the steps, and what it takes to judge them. */
export interface Played extends Span {
  readonly steps: readonly Step[];
  readonly stepMs: number;
  readonly leadMs: number;
  readonly capacityPerReplica: number;
  readonly gpusPerReplica: number;
  /** As a share of demand. */
  readonly goal: number | undefined;
}

/** The position of the step that a time falls in. */
export const indexAt = ({ from, stepMs }: Pick<Played, 'from' | 'stepMs'>, time: number): number =>
  Math.floor((time - from) / stepMs);
