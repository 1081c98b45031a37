import type { Duration, BlendMemberReport } from '@prescale/core';
import type { FleetScore } from '@prescale/core/simulate';
import type { CapacityEstimate } from '../capacity/estimate.js';
import type { Point } from '../compare/curve.js';
import type { ScalerSettings } from '../compare/scaler.js';
import type { LatencyEffect } from './closed-loop.js';
import type { ScoredPeriod, Span } from './period.js';
import type { Comparison, Run, Tariff } from './runs.js';
import type { Verdict } from './verdict.js';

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

/** A point, with its cost in other terms. */
export interface Result extends Point {
  readonly gpuHoursPerMonth: number;
  /** Given a price. */
  readonly costPerMonth?: number;
}

/** prescale's run of the comparison, whether or not it is proposed. There is one period, so each pair is the same. */
export interface Advice {
  /** The most unserved demand, and any most mean replicas. */
  readonly goal: Partial<Point>;
  readonly met: boolean;
  readonly settings: ScalerSettings;
  readonly chosenOn: Span;
  readonly judgedOn: Span;
  readonly earlier: Result;
  readonly later: Result;
  readonly today: Result;
  /** Where the source tells what the servers did: what the settings do to the latency. */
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

/** What every kind of backtest finds. */
export interface Judged extends Omit<Tariff, 'gpusPerReplica'> {
  readonly verdict: Verdict;
  readonly period: ScoredPeriod;
  readonly timezone: string;
  /** The `id` of each run that the verdict is about. */
  readonly comparison: Comparison<string>;
  /** Those first, and then the others by their cost. */
  readonly runs: readonly Run[];
  /** A configuration file to paste, in shadow mode. Only a comment, unless prescale is proposed or nothing is. */
  readonly configuration: string;
  /** What the simulation takes for granted, a sentence each. */
  readonly assumptions: readonly string[];
}

/** What a backtest of one workload was run on. */
export interface OfOneWorkload extends Judged, Tariff {
  readonly trace: TraceSummary;
  readonly predictor: string;
  /** The names of the stages that shaped prescale's runs, if any did. */
  readonly stages?: readonly string[];
  readonly lead: Duration;
  /** The stretch that was left out of the scores. */
  readonly warmup: Duration;
  readonly capacityPerReplica: number;
  /** Which of ours the verdict is about. */
  readonly headline: 'floor' | 'prescale';
}

/** The result of a backtest against a capacity, as `--json` prints it. */
export interface Findings extends OfOneWorkload {
  /** For a blend: how its members stood at the end of the trace. */
  readonly members?: readonly BlendMemberReport[];
  readonly capacityEstimate?: CapacityEstimate;
  /** With the settings that were given: prescale alone, prescale as the HPA's floor, the HPA alone, and the oracle. */
  readonly prescale: FleetScore;
  readonly floor: FleetScore;
  readonly hpa: FleetScore;
  readonly oracle: FleetScore;
  /** The recorded replica counts, if they were given. */
  readonly recorded?: FleetScore;
  /** Absent if the history cannot tell. */
  readonly advice?: Advice;
  /** The service at which `replicasAt.goal` is read. */
  readonly goalUnserved: number;
  /** Empty if the history cannot tell. */
  readonly curves: readonly Curve[];
  /** Absent if no forecast could be scored. */
  readonly accuracy?: Accuracy;
}

type Proposed = Pick<Judged, 'verdict' | 'comparison'>;

/** A configuration is shown where prescale is proposed, or where shadow mode would gather the history that is lacking. */
export const hasConfiguration = ({ verdict: { run }, comparison }: Proposed): boolean =>
  run === undefined || run === comparison.ours;

export const offered = (proposed: Proposed, configure: () => string): string =>
  hasConfiguration(proposed) ? configure() : '# The verdict does not advise prescale, so there is no configuration.\n';
