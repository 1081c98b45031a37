import type { BlendMemberReport, SizingOptions, Stage } from '@prescale/core';
import type { FleetRun, HpaSpec, PrescaleRun, Simulation } from '@prescale/core/simulate';
import type { CapacityEstimate } from '../capacity/estimate.js';
import type { TodaysHpa } from '../live/todays-hpa.js';
import type { ClosedLoop } from './closed-loop.js';
import type { Reasons } from './reasons.js';
import type { Entry, Tariff } from './runs.js';

/** What the user is after. With neither, it is today's service. */
export interface Wish {
  /** The most unserved demand, as a share. */
  readonly goal?: number;
  /** The most GPU-hours in a month, and that as it was given. */
  readonly allowance?: { readonly gpuHours: number; readonly words: string };
}

/** The stages of a policy. */
export interface Stages {
  readonly names: readonly string[];
  /** Each replay gets new ones, as a stage may remember things outside its frame. */
  readonly create: () => Stage[];
}

/** prescale's own counts under one policy, and why each was chosen. */
export interface Played {
  readonly alone: Omit<PrescaleRun, 'ready' | 'score'>;
  readonly reasons: Reasons;
}

/** The flags of this backtest, with these in place of its own. They go by commander's names, and `undefined` drops one. */
export type FlagsWith = (changes: Readonly<Record<string, string | undefined>>) => string[];

export type PlayHpa = (spec: HpaSpec, floors?: Int32Array) => FleetRun;

/** One of the runs of the comparison, with the HPA that it needs, and the flags with which a backtest plays it. */
export interface Candidate extends Pick<Entry, 'id' | 'name' | 'settings'> {
  readonly run: FleetRun;
  readonly spec?: HpaSpec;
  readonly flags?: Parameters<FlagsWith>[0];
}

/** All that a backtest knows once it has simulated. */
export interface Simulated extends Tariff {
  readonly simulation: Simulation;
  readonly reasons: Reasons;
  /** What it was simulated with. */
  readonly policy: SizingOptions;
  /** Gives what a backtest with another policy would. */
  readonly play: (policy: SizingOptions) => Promise<Played>;
  readonly flagsWith: FlagsWith;
  readonly stages?: Stages;
  readonly predictor: string;
  readonly members?: readonly BlendMemberReport[];
  /** What the demand is called. */
  readonly label: string;
  readonly hpa: TodaysHpa;
  /** Where the source tells what the servers did. */
  readonly closedLoop?: ClosedLoop;
  /** Whether prescale is to be that HPA's floor, rather than scale alone. */
  readonly isFloor: boolean;
  /** The replicas that really ran at each step, NaN where unknown. */
  readonly recorded?: ArrayLike<number>;
  readonly capacityEstimate?: CapacityEstimate;
  readonly wish: Wish;
  /** The configuration file for a run of ours, given what to change in the HPA. */
  readonly configure: (ours: { policy: SizingOptions; run: FleetRun }, changes?: readonly string[]) => string;
}
