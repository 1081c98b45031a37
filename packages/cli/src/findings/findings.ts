import type { Duration, BlendMemberReport } from '@prescale/core';
import type { FleetScore } from '@prescale/core/simulate';
import type { CapacityEstimate } from '../capacity/estimate.js';
import type { Point } from '../compare/curve.js';
import type { AdvisedSettings } from '../compare/ours.js';
import type { ScalerSettings } from '../compare/scaler.js';
import type { LatencyEffect } from './closed-loop.js';

/** What was read. */
export interface TraceSummary {
  readonly from: string;
  readonly to: string;
  readonly step: Duration;
  readonly steps: number;
  /** Runs of steps with no value. */
  readonly gaps: number;
  readonly missingSteps: number;
}

/** The answer to "what would it have saved us?". */
export interface Verdict {
  /**
   * - `saves`: prescale beats the best HPA and fixed fleet at equal service.
   * - `retune`: the gain is to be had from other settings of the HPA, without prescale.
   * - `keep`: there is no gain.
   * - `too-short`: the history cannot tell.
   */
  readonly kind: 'saves' | 'retune' | 'keep' | 'too-short';
  readonly sentence: string;
  /** What else a reader should know, a sentence each. */
  readonly notes: readonly string[];
  /** For `saves`: the share of GPU-hours saved. */
  readonly saving?: number;
  /** Given a price: the fall in today's bill, as far as a tuned HPA would not bring it too. Absent if there is none. */
  readonly savingPerMonth?: number;
}

/** ISO times: the first step, and the end of the last. */
export interface Span {
  readonly from: string;
  readonly to: string;
}

/** A point, with its cost in other terms. */
export interface Result extends Point {
  readonly gpuHoursPerMonth: number;
  /** Given a price. */
  readonly costPerMonth?: number;
}

/** Settings that were chosen on the earlier part of the history, and how they did on the later. */
export interface Advice {
  /** The most unserved demand, or else the most mean replicas. */
  readonly goal: Partial<Point>;
  /** Whether the later part met the goal. */
  readonly met: boolean;
  readonly settings: AdvisedSettings;
  readonly chosenOn: Span;
  readonly judgedOn: Span;
  readonly earlier: Result;
  readonly later: Result;
  /** What runs today, on the later part. */
  readonly today: Result;
  /** Where the source tells what the servers did: what the settings do to the latency, on the later part. */
  readonly latency?: LatencyEffect;
}

/** One scaler's cost against its service, over all that follows the warm-up, tuned in hindsight. */
export interface Curve {
  /** Ours are `prescale` and `floor`. */
  readonly id: string;
  readonly name: string;
  readonly note: string;
  /** Its best settings, cheapest first. */
  readonly points: readonly (Point & { readonly settings: ScalerSettings })[];
  /** Its mean replicas at the service of the advice's goal, and of the runs `prescale` and `floor`. Null if it never serves that well. */
  readonly replicasAt: Readonly<Record<'goal' | 'prescale' | 'floor', number | null>>;
}

/** How the median forecast for one lead ahead did after the warm-up. Errors are mean absolute, in the demand's unit. */
export interface Accuracy {
  readonly error: number;
  /** That of repeating the last value. */
  readonly lastValueError: number;
  /** That of the median of the past day. */
  readonly dayMedianError: number;
  readonly quantile: number;
  /** The share of steps at or under that quantile. */
  readonly coverage: number;
  /** The share of forecasts within 10% of the truth. */
  readonly within10: number;
}

/** The result of a backtest, as `--json` prints it. */
export interface Findings {
  readonly verdict: Verdict;
  readonly trace: TraceSummary;
  readonly predictor: string;
  /** The names of the stages that shaped prescale's runs, if any did. */
  readonly stages?: readonly string[];
  /** For a blend: how its members stood at the end of the trace. */
  readonly members?: readonly BlendMemberReport[];
  readonly lead: Duration;
  /** The stretch that was left out of the scores. */
  readonly warmup: Duration;
  readonly capacityPerReplica: number;
  readonly capacityEstimate?: CapacityEstimate;
  readonly gpusPerReplica: number;
  /** Which of ours the verdict and the advice are about. */
  readonly headline: 'floor' | 'prescale';
  /** With the settings that were given: prescale alone, prescale as the HPA's floor, the HPA alone, and the oracle. */
  readonly prescale: FleetScore;
  readonly floor: FleetScore;
  readonly hpa: FleetScore;
  readonly oracle: FleetScore;
  /** The recorded replica counts, if they were given. */
  readonly recorded?: FleetScore;
  /** Absent if the history is too short. */
  readonly advice?: Advice;
  /** The service at which `replicasAt.goal` is read. */
  readonly goalUnserved: number;
  readonly curves: readonly Curve[];
  /** Absent if no forecast could be scored. */
  readonly accuracy?: Accuracy;
  /** A configuration file to paste, in shadow mode. */
  readonly configuration: string;
  /** What the simulation takes for granted, a sentence each. */
  readonly assumptions: readonly string[];
}
