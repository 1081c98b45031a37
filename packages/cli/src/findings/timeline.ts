import type { Trace } from '@prescale/core/simulate';

/** One scaler's counts, step by step. */
interface Counts {
  readonly desired: Int32Array;
  readonly ready: Int32Array;
}

/** The run that a report draws: prescale's of the comparison, beside the others. */
export interface Timeline {
  /** What the demand is called: the user's own text. */
  readonly label: string;
  readonly trace: Trace;
  readonly timezone: string;
  readonly leadMs: number;
  /** The first step after the warm-up. */
  readonly scoredFrom: number;
  /** Made at each step for one lead later, and NaN where there was none. */
  readonly forecast: Float64Array;
  readonly upper: Float64Array;
  readonly burst: Uint8Array;
  readonly ours: Counts;
  /** The HPA with its own settings, or the recorded counts. */
  readonly today: Counts;
  readonly plain?: Counts;
  /** What prescale's plan asked for at each step, before any hold or limit. */
  readonly wanted: Int32Array;
  /** For each step, the index in `reasons` of why the count was chosen. */
  readonly why: Uint16Array;
  /** Each in words for a person, with no figures of its own. */
  readonly reasons: readonly string[];
}
