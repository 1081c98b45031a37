import type { Duration, BlendMemberReport, SizingOptions, Stage } from '@prescale/core';
import type { HpaSpec, Simulation } from '@prescale/core/simulate';
import type { CapacityEstimate } from '../capacity/estimate.js';
import type { AdvisedSettings } from '../compare/ours.js';
import type { ClosedLoop } from './closed-loop.js';
import type { Reasons } from './reasons.js';

/** What the user is after. With neither, it is today's service. */
export interface Wish {
  /** The most unserved demand, as a share. */
  readonly goal?: number;
  /** The most GPU-hours in a month. */
  readonly gpuHoursPerMonth?: number;
}

/** The stages of a policy. */
export interface Stages {
  readonly names: readonly string[];
  /** Each replay gets new ones, as a stage may remember things outside its frame. */
  readonly create: () => Stage[];
}

/** All that a backtest knows once it has simulated. */
export interface Simulated {
  readonly simulation: Simulation;
  /** Why each of its counts was chosen, if that was noted. */
  readonly reasons?: Reasons;
  /** What it was simulated with. */
  readonly policy: SizingOptions;
  readonly stages?: Stages;
  readonly predictor: string;
  readonly members?: readonly BlendMemberReport[];
  /** The warm-up that was asked for, which a short trace may not have had. */
  readonly warmup: Duration;
  /** What the demand is called. */
  readonly label: string;
  /** The user's HPA as it is today. */
  readonly hpa: HpaSpec;
  /** Where the source tells what the servers did. */
  readonly closedLoop?: ClosedLoop;
  /** Whether prescale is to be that HPA's floor, rather than scale alone. */
  readonly isFloor: boolean;
  /** The replicas that really ran at each step, NaN where unknown. */
  readonly recorded?: ArrayLike<number>;
  readonly capacityEstimate?: CapacityEstimate;
  readonly wish: Wish;
  readonly gpusPerReplica: number;
  /** Of one GPU for an hour, in any currency. */
  readonly price?: number;
  /** The configuration file for the advised settings, or else for those that were given. */
  readonly configure: (settings: AdvisedSettings | undefined) => string;
}
