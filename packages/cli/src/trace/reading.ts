import type { ServerReport } from '@prescale/core';
import type { Trace } from '@prescale/core/simulate';
import type { Feedback } from '../text/feedback.js';

/** What the fleet really did, on the trace's grid. NaN where it is unknown. */
export interface Recorded {
  readonly replicas?: Float64Array;
  /** As written, so `0.45` or `45`. With a percent sign, `45%` is 45. */
  readonly utilization?: Float64Array;
  /** In seconds where the cells have a unit, and otherwise as written. */
  readonly latency?: Float64Array;
}

/** The mean tokens of a request at each step. NaN where there was none. */
export interface Tokens {
  readonly inputTokens: Float64Array;
  readonly outputTokens: Float64Array;
  readonly cachedTokens?: Float64Array;
}

/** All that a file gave. */
export interface Reading {
  readonly trace: Trace;
  /** What the demand is called: its column's name, or the unit of a log. */
  readonly label: string;
  readonly recorded: Recorded;
  /** If they were asked for. The trace is then in requests a second. */
  readonly tokens?: Tokens;
  /** What the replicas did at each step, from a live source that tells. */
  readonly reports?: readonly (ServerReport | undefined)[];
}

/** What reading needs from its command. Warnings come once the file has been read whole. */
export interface ReadingContext extends Feedback {
  /** What `-` reads. Default: the standard input of this process. */
  readonly stdin?: AsyncIterable<Uint8Array>;
}
