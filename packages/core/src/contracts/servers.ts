/** Every latency that an objective can limit. */
export const LATENCY_KINDS = ['firstToken', 'perToken', 'latency'] as const;

/**
 * - `firstToken`: from a request's arrival to its first token, any wait included.
 * - `perToken`: a request's mean time from one token to the next.
 * - `latency`: from a request's arrival to its whole answer.
 */
export type LatencyKind = (typeof LATENCY_KINDS)[number];

/** An objective as a source is told it: the limit of each latency that has one, in milliseconds. */
export type LatencyLimits = { readonly [Kind in LatencyKind]?: number };

/** How one latency was spread over the requests of a report. */
export interface Latencies {
  /** In milliseconds. */
  readonly meanMs?: number;
  /**
   * The share of requests, from 0 to 1, that took at most each of some times in milliseconds, shortest first. Give the
   * limit itself, or else a histogram's bounds on either side of it. Default: a guess from the mean.
   */
  readonly within?: readonly {
    /** A time, in milliseconds. */
    readonly ms: number;
    /** The share of requests that took no longer. */
    readonly share: number;
  }[];
}

/**
 * What a workload's replicas did together, over the minute or so up to `time`. Leave out what is not measured.
 *
 * It needs the two rates, and one latency with its mean. Each further field makes the capacity follow the mix better,
 * or a queue be seen sooner. A past report needs its `replicas`.
 */
export interface ServerReport {
  /** When it was measured, in epoch milliseconds. */
  readonly time: number;
  /** The replicas that were serving. Default: those that the backend has ready, so a history must give it. */
  readonly replicas?: number;
  /** Requests a second that reached them. Under overload that is more than `finished`. */
  readonly arrived: number;
  /** Requests a second that were answered. */
  readonly finished: number;
  /** Requests a second that gave up, or were turned away. */
  readonly aborted?: number;
  /** The mean length of a prompt, in tokens. */
  readonly inputTokens?: number;
  /** The mean number of those that were cached, and so not computed. */
  readonly cachedTokens?: number;
  /** The mean length of an answer, in tokens. */
  readonly outputTokens?: number;
  /** Requests that were being served, summed over the replicas. */
  readonly running?: number;
  /** Requests that were waiting for that, summed over the replicas. */
  readonly waiting?: number;
  /** The share of a replica's KV cache in use, from 0 to 1, averaged over the replicas. */
  readonly cacheUse?: number;
  /** The mean time between two tokens, over all tokens, in milliseconds. Default: the mean of `perToken`. */
  readonly tokenGapMs?: number;
  /** The times to the first token. */
  readonly firstToken?: Latencies;
  /** Each request's mean time for a token. */
  readonly perToken?: Latencies;
  /** The times to the whole answer. */
  readonly latency?: Latencies;
}
