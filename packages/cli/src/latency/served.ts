import type { SizingOptions } from '@prescale/core';
import type { ServingRun } from '@prescale/core/simulate';
import type { Tariff } from '../findings/runs.js';
import type { FlagsWith } from '../findings/simulated.js';
import type { Fitted } from './fit/fitted-engine.js';
import type { ServingHpa } from './hpa/serving-hpa.js';
import type { Arena } from './world/arena.js';
import type { Reports } from './world/recorded-counts.js';

/** All that a backtest against an objective knows once prescale has been played. */
export interface Served extends Tariff {
  readonly arena: Arena;
  /** prescale alone, over the whole trace. */
  readonly prescale: ServingRun;
  /** What it was played with. It has a `goal`. */
  readonly policy: SizingOptions;
  readonly predictor: string;
  readonly stages?: readonly string[];
  /** What the requests are called: the user's own text. */
  readonly label: string;
  readonly hpa: ServingHpa;
  /** Whether prescale is to be that HPA's floor, rather than scale alone. */
  readonly isFloor: boolean;
  /** What the servers reported, and the limits of the engine that they did not show. Absent for a file. */
  readonly history?: { readonly reports: Reports; readonly guessed: Fitted['guessed'] };
  /** The replicas that were really paid for at each step, NaN where unknown. */
  readonly billed?: Float64Array;
  readonly flagsWith: FlagsWith;
  /** The configuration file, given what to change in the HPA. */
  readonly configure: (changes: readonly string[]) => string;
}
