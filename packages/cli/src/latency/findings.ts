import type { Objective } from '@prescale/core';
import type { Engine, ServingScore } from '@prescale/core/simulate';
import type { Point } from '../compare/curve.js';
import type { OfOneWorkload } from '../findings/findings.js';
import type { Run } from '../findings/runs.js';
import type { Fit } from './fit/judge-fit.js';

/** The result of a backtest against a latency objective, as `--json` prints it. A request that missed counts as unserved. */
export interface LatencyFindings
  extends OfOneWorkload, Partial<Record<'prescale' | 'floor' | 'hpa' | 'recorded' | 'plain', Point>> {
  readonly objective: Objective;
  /** The share of requests that may miss it. */
  readonly goal: number;
  readonly runs: readonly (Run & ServingScore)[];
  readonly engine: Engine;
  /** The requests a second of the mean length that a replica of it serves within the goal. */
  readonly capacityPerReplica: number;
  /** Absent if no latency was recorded. */
  readonly fit?: Fit;
}
