import type { OperatorFunction } from 'rxjs';
import type { Capacity } from '../contracts/backend.js';
import type { Notice } from '../contracts/context.js';
import type { Mode } from '../contracts/mode.js';
import type { History } from '../contracts/predictor.js';
import type { LatencyLimits } from '../contracts/servers.js';
import type { SignalKind } from '../contracts/source.js';
import type { PrescaleError } from '../errors.js';
import { type Clock, systemClock } from '../time/clock.js';
import { MINUTE_MS, SECOND_MS } from '../time/duration.js';
import type { Decision, Outcome } from './decision.js';
import type { DemandForecast } from './demand-forecast.js';
import type { Doubt } from './doubt.js';
import type { LearnedCapacity, Strain } from './learned-capacity.js';
import type { Ledger } from './ledger.js';
import { createMemory, type Memory } from './memory.js';
import type { Limit, Plan } from './plan.js';
import type { Settings } from './settings.js';

/** One demand at this tick. */
export interface Demand {
  /** What its source measures. */
  readonly kind: SignalKind;
  /** What one replica serves at 100%, in the source's unit. `Infinity` until it is learned, which holds the count. */
  readonly capacityPerReplica: number;
  /** The limits of its objective, where the capacity is to be learned for one. */
  readonly objective?: LatencyLimits;
  /** In the source's unit, or `undefined` while it is missing. */
  readonly value: number | undefined;
  /** What the value would be had the replicas kept up, where a queue has changed it. */
  readonly offered?: number;
  /** Why it is missing. */
  readonly missing?: string;
  /** When it was measured, in epoch milliseconds. Default: at this tick. */
  readonly time?: number;
  /** Present when this tick's sample is not simply believed, and so is not learned. */
  readonly doubt?: Doubt;
  /** For a backlog: how soon it should be cleared, in milliseconds. Default: the lead. */
  readonly drainTimeMs?: number;
  /** Its past, which changes in place on later ticks. A demand without one is not forecast. */
  readonly history?: History;
  /** From `learnCapacity`: the capacity in requests, what limits it, and how sure it is. */
  readonly learned?: LearnedCapacity;
  /** From `learnCapacity`: how misses follow from the load. Default: what is above the capacity misses. */
  readonly strain?: Strain;
  /** @internal From `learnCapacity`, while a queue builds: the replicas that would clear it. They are ordered at once. */
  readonly queueNeeds?: number;
}

/** Demand that the forecast did not see coming. */
export interface Burst {
  /** When it was flagged, in epoch milliseconds. */
  readonly since: number;
  /** The demand that the plan follows. */
  readonly demand: number;
}

/** What the loop lends to stages that have effects. */
export interface LoopRuntime {
  /** The loop's name. */
  readonly name: string;
  /** The loop's clock, which is virtual in a simulation or a test. */
  readonly clock: Clock;
  /** How long one call to a source or backend may take, in milliseconds. */
  readonly timeoutMs: number;
  /** Puts a notice on `events$`. */
  readonly emit: (notice: Notice) => void;
  /** The mode at this instant, which may have changed since the tick began. */
  readonly mode: () => Mode;
  /** Whether this copy owns the workload at this instant. */
  readonly owns: () => boolean;
  /** @internal Asks for a turn at work that many loops must not do at once. It lasts until the tick ends. */
  readonly takeTurn: () => Promise<boolean>;
}

/** One tick on its way through the pipeline. Each stage returns a copy with its own field filled in. */
export interface Frame {
  /** When the tick began, in epoch milliseconds. */
  readonly now: number;
  /** The time between ticks, in milliseconds. */
  readonly intervalMs: number;
  /** Each stage's plain data, by key. The loop keeps what the frame comes out with. */
  readonly state: Readonly<Record<string, unknown>>;
  /** What is too large for `state`: histories and models. */
  readonly memory: Memory;
  /** True when the state may be old, as this is the first tick since a start or a takeover. */
  readonly resumed: boolean;
  /** @internal True while the loop waits for a snapshot that its store could not give. The count may then rise, and never falls. */
  readonly restoring: boolean;
  /** The clock, the mode and a way to emit notices. */
  readonly runtime: LoopRuntime;
  /** The sources, backend and stages that failed in this tick. */
  readonly errors: readonly PrescaleError[];

  /** From `observe`, by name. */
  readonly demands: Readonly<Record<string, Demand>>;
  /** From `observe`, unless the backend failed. */
  readonly capacity?: Capacity;
  /** From `learnLead`: how long cold starts have taken, in milliseconds, once one has been seen. */
  readonly measuredLeadMs?: number;
  /** The lead in milliseconds, for all stages: the one that any of them was given, or what `learnLead` has learned. */
  readonly leadMs?: number;
  /** @internal From a pool: how far ahead the plan has to look, in milliseconds, if further than the lead. */
  readonly reachMs?: number;
  /** From `predict`, for each demand that has one. */
  readonly forecasts: Readonly<Record<string, DemandForecast>>;
  /** @internal From `predict`: that stage itself, through which a goal sends the frames of a loaded history. */
  readonly predictedBy?: Stage;
  /** From `detectBursts`, for each demand that is in one. */
  readonly bursts: Readonly<Record<string, Burst>>;
  /** From `size`, if it has a goal: the share of demand that may go unserved. */
  readonly goal?: number;
  /** From `size`, if it has a goal: the settings that were found for it. */
  readonly settings?: Settings;
  /** From `size`. Your own stages may rewrite it. */
  readonly plan: Plan;
  /** From your own stages, for `graduate` to respect. */
  readonly limits: readonly Limit[];
  /** From a budget, if the capacity has `extra`: the replicas that it has set aside for this tick. */
  readonly granted?: number;
  /** From `graduate`, if the capacity is known. */
  readonly decision?: Decision;
  /** From `actuate`. */
  readonly outcome?: Outcome;
  /** In an autoscaler, once its backend has been read: the GPU-hours and the misses with prescale, and without. */
  readonly ledger?: Ledger;
}

/** A step of the pipeline: any RxJS operator from frames to frames. */
export type Stage = OperatorFunction<Frame, Frame>;

/** Any of a frame's fields. By default it is empty, is for the present, and has an interval of a minute. */
export interface FrameOptions extends Partial<Omit<Frame, 'runtime'>> {
  /** Any part of it. Default: the system's clock, mode `active`, 30 seconds a call, and notices are dropped. */
  runtime?: Partial<LoopRuntime>;
}

export const DEFAULT_INTERVAL_MS = MINUTE_MS;
export const DEFAULT_TIMEOUT_MS = 30 * SECOND_MS;

const NO_PLAN: Plan = { points: [], leadMs: 0, complete: false, burst: false };

/**
 * Makes a frame, for running stages outside a loop: `of(createFrame({ demands })).pipe(size(), …)`.
 * To go on to another tick, pass the `state` and `memory` of the frame that came out.
 */
export function createFrame(options: FrameOptions = {}): Frame {
  const given = options.runtime ?? {};
  const { name = 'default', clock = systemClock, timeoutMs = DEFAULT_TIMEOUT_MS, emit = () => {} } = given;
  const { mode = () => 'active', owns = () => true, takeTurn = () => Promise.resolve(true) } = given;
  return {
    now: options.now ?? clock.now(),
    intervalMs: options.intervalMs ?? DEFAULT_INTERVAL_MS,
    state: options.state ?? {},
    memory: options.memory ?? createMemory(),
    resumed: options.resumed ?? false,
    restoring: options.restoring ?? false,
    runtime: { name, clock, timeoutMs, emit, mode, owns, takeTurn },
    errors: options.errors ?? [],
    demands: options.demands ?? {},
    capacity: options.capacity,
    measuredLeadMs: options.measuredLeadMs,
    leadMs: options.leadMs,
    reachMs: options.reachMs,
    forecasts: options.forecasts ?? {},
    predictedBy: options.predictedBy,
    bursts: options.bursts ?? {},
    goal: options.goal,
    settings: options.settings,
    plan: options.plan ?? NO_PLAN,
    limits: options.limits ?? [],
    granted: options.granted,
    decision: options.decision,
    outcome: options.outcome,
    ledger: options.ledger,
  };
}
