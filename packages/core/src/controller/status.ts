import type { Capacity } from '../contracts/backend.js';
import type { Mode } from '../contracts/mode.js';
import type { ErrorCode } from '../errors.js';
import { type Decision, type DemandSummary, explain, type Outcome } from '../frame/decision.js';
import type { DemandForecast } from '../frame/demand-forecast.js';
import type { Doubt } from '../frame/doubt.js';
import type { Frame } from '../frame/frame.js';
import type { Ledger } from '../frame/ledger.js';
import type { ControllerLoop } from './create-group.js';

/** One demand at the last tick, in its own unit. What is unknown is `undefined`. */
export interface DemandStatus
  extends Partial<DemandSummary>, Partial<Pick<DemandForecast, 'predictor' | 'fallback' | 'error'>> {
  /** Why there is no observed value. */
  readonly missing?: string;
  /** Why its sample is not simply believed. */
  readonly doubt?: Doubt;
}

/** A loop's last tick, as plain data that is safe to show. */
export interface TickStatus {
  /** When it began, in epoch milliseconds. */
  readonly time: number;
  /** How long it took, in milliseconds. */
  readonly tookMs: number;
  /** The time between ticks, in milliseconds. */
  readonly intervalMs: number;
  /** The reason for the count, in a line for a person. */
  readonly why: string;
  /** The count and why, unless the capacity was unknown. */
  readonly decision?: Omit<Decision, 'demands'>;
  /** What the backend had, unless it could not be read. */
  readonly capacity?: Capacity;
  /** What became of the decision. */
  readonly outcome?: Outcome['status'];
  /** False while a demand is missing or partial. */
  readonly complete: boolean;
  /** Whether any demand was in a burst. */
  readonly burst: boolean;
  /** How long cold starts have taken, in milliseconds, once one has been seen. */
  readonly measuredLeadMs?: number;
  /** Each demand, by name. A pool's demands are its workloads, in replicas. */
  readonly demands: Readonly<Record<string, DemandStatus>>;
  /** The `code` and `message` of each failure in the tick. */
  readonly errors: readonly { readonly code: ErrorCode; readonly message: string }[];
}

/** How one workload or pool stands. */
export interface LoopStatus extends Pick<ControllerLoop, 'name' | 'kind' | 'group' | 'pool'> {
  /** The mode in force, which heeds any that its target asks for. */
  readonly mode: Mode;
  /** Whether this copy is the one that runs it. */
  readonly owned: boolean;
  /** Absent until its first tick in this copy, and after a stop. */
  readonly last?: TickStatus;
  /** For a workload: what prescale has saved it, or would have. Absent when `last` is, and until its backend is read. */
  readonly ledger?: Ledger;
}

/** What a frame says, without what it lends: a frame holds histories, and its errors may hold a request's secrets. */
export function summarizeTick(frame: Frame, tookMs: number): TickStatus {
  const { now, intervalMs, decision, capacity, outcome, plan, measuredLeadMs, errors } = frame;
  const demands = Object.entries(frame.demands).map(([name, { value, missing, doubt }]) => {
    const { predictor, fallback, error } = frame.forecasts[name] ?? {};
    return [name, { ...decision?.demands[name], observed: value, missing, doubt, predictor, fallback, error }] as const;
  });
  return {
    time: now,
    tookMs,
    intervalMs,
    why: decision ? explain(decision) : `no decision${errors.map(({ message }) => `; ${message}`).join('')}`,
    decision: decision && withoutDemands(decision),
    capacity,
    outcome: outcome?.status,
    complete: plan.complete,
    burst: plan.burst,
    measuredLeadMs,
    demands: Object.fromEntries(demands),
    errors: errors.map(({ code, message }) => ({ code, message })),
  };
}

function withoutDemands({ desired, requested, wanted, reason, limit, leadMs, goal }: Decision): TickStatus['decision'] {
  return { desired, requested, wanted, reason, limit, leadMs, goal };
}
