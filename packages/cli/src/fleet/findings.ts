import type { Duration } from '@prescale/core';
import type { Draft } from '../backtest/configuration.js';
import type { Point } from '../compare/curve.js';
import type { Kind } from '../findings/choose.js';
import type { Judged } from '../findings/findings.js';
import type { Comparison, Entry, Run } from '../findings/runs.js';

/** A run, with the mean GPUs that it pays for: those of its replicas, or of a pool's nodes. */
export interface Billed extends Entry {
  readonly gpus: number;
}

/** How one workload is served. Each share is of its own demand. */
export interface Service {
  readonly name: string;
  /** The mean GPUs that its demand keeps busy, which is its weight in the total. */
  readonly neededGpus: number;
  /** The most that may go unserved: its goal, or else what does today. */
  readonly goal: number;
  readonly today: number;
  readonly proposal: number;
}

/** A sentence about a part, or about the one of its workloads that is named. */
export type Said = string | readonly [workload: string, sentence: string];

/** What is decided as one: a workload outside any pool, or a pool with its workloads. */
export interface Part {
  readonly name: string;
  readonly isPool: boolean;
  readonly kind: Kind;
  readonly runs: Required<Comparison<Billed>>;
  /** Which of those is proposed. */
  readonly proposed: keyof Comparison;
  readonly workloads: readonly Service[];
  /** Whether its history of the period stands for a month. */
  readonly isTypical: boolean;
  readonly steps: readonly Said[];
  readonly notes: readonly string[];
  readonly assumptions: readonly string[];
  /** For the configuration. Empty unless prescale is proposed. */
  readonly drafts: readonly Draft[];
}

/** A part as it is printed, with its runs priced. */
export interface Row
  extends Pick<Part, 'name' | 'isPool' | 'kind' | 'proposed' | 'workloads'>, Required<Comparison<Billed & Run>> {
  readonly proposal: Billed & Run;
}

export interface LeftOut {
  readonly name: string;
  readonly cause: string;
}

/** The result of a backtest of several workloads, as `--json` prints it. Its `runs` are the two totals. */
export interface FleetFindings extends Judged, Partial<Record<'today' | 'proposal', Point>> {
  readonly warmup: Duration;
  readonly rows: readonly Row[];
  readonly leftOut: readonly LeftOut[];
}
