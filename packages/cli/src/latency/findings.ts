import type { Duration, Objective } from '@prescale/core';
import type { Engine, ServingScore } from '@prescale/core/simulate';
import type { ScalerSettings } from '../compare/scaler.js';
import type { Span, TraceSummary } from '../findings/findings.js';
import type { Fit } from './fit/judge-fit.js';

/** One scaler with one setting, as it was played over the period. */
export interface Run extends ServingScore {
  /** Ours are `prescale` and `floor`, and today's are `recorded` and `hpa`. */
  readonly id: string;
  readonly name: string;
  readonly settings?: ScalerSettings;
  readonly gpuHours: number;
  /** Given a price. */
  readonly cost?: number;
}

/** The runs that a verdict is about. */
export interface Comparison<Value = Run> {
  readonly today: Value;
  /** prescale, alone or as the HPA's floor. */
  readonly ours: Value;
  /** The best tuned HPA or fixed fleet. */
  readonly plain: Value;
}

/** What to do. */
export interface LatencyVerdict {
  /**
   * - `saves`: prescale meets the goal for clearly less than today, and than the plain alternative.
   * - `serves`: it meets a goal that is missed today, for no less than today but for less than the plain alternative.
   * - `retune`: the plain alternative is as good as prescale, and better than today.
   * - `keep`: today meets the goal, and nothing clearly costs less.
   * - `unmet`: no run meets the goal.
   * - `too-short`: the history cannot tell.
   */
  readonly kind: 'saves' | 'serves' | 'retune' | 'keep' | 'unmet' | 'too-short';
  /** Two or three of them. */
  readonly sentence: string;
  /** The `id` of the run that is advised, if one is. */
  readonly run?: string;
  /** What to change, in order. */
  readonly steps: readonly string[];
  /** What else a reader should know. */
  readonly notes: readonly string[];
}

/** The result of a backtest against a latency objective, as `--json` prints it. */
export interface LatencyFindings {
  readonly verdict: LatencyVerdict;
  readonly objective: Objective;
  /** The share of requests that may miss it. */
  readonly goal: number;
  /** What every run is scored over. */
  readonly period: Span;
  /** The `id` of each run that the verdict is about. */
  readonly comparison: Comparison<string>;
  /** Those three first, and then the others by their cost. */
  readonly runs: readonly Run[];
  readonly engine: Engine;
  /** The requests a second of the mean length that a replica of it serves within the goal. */
  readonly capacityPerReplica: number;
  /** Absent if no latency was recorded. */
  readonly fit?: Fit;
  readonly trace: TraceSummary;
  readonly predictor: string;
  readonly stages?: readonly string[];
  readonly lead: Duration;
  readonly warmup: Duration;
  readonly gpusPerReplica: number;
  readonly headline: 'floor' | 'prescale';
  /** A configuration file to paste, in shadow mode. */
  readonly configuration: string;
  readonly assumptions: readonly string[];
}
