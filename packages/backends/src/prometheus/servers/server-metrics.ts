import type { LatencyKind } from '@prescale/core';
import type { Labels } from '../matchers.js';
import type { Window } from './window.js';

/** How requests pass through the servers, as the fields of a report. */
export type Flow = Readonly<Record<'arrived' | 'finished' | 'aborted' | 'running' | 'waiting' | 'replicas', string>>;

/** One latency. */
export interface LatencyMetric {
  readonly meanMs: string;
  /** A histogram with one observation for each request: the rates of its buckets that meet some more matchers. */
  readonly buckets?: (...matchers: string[]) => string;
  /** The milliseconds in one unit of the buckets' bounds. */
  readonly unitMs?: number;
  /** The mean time that the histogram leaves out of each request. */
  readonly untimedMs?: string;
  /** In place of a histogram: milliseconds, by the label `quantile`. */
  readonly quantilesMs?: string;
}

/** PromQL for all that one kind of server tells of a workload. Each expression gives one series, unless it says not. */
export interface ServerMetrics {
  /** Reads what every scrape of a server brings, used or not. The checks for gaps and failures watch this. */
  readonly heartbeat: string;
  readonly flow: Flow;
  /** Cheap, and has a series at least whenever a queue stands. */
  readonly queued?: string;
  /** Has a series while so few of the waiting requests are counted that the arrivals cannot be told. */
  readonly stalled?: string;
  /** The mean lengths of a request, and the share of its prompt that is not computed. */
  readonly tokens?: Readonly<Partial<Record<'inputTokens' | 'outputTokens' | 'cachedShare', string>>>;
  readonly engine?: Readonly<Partial<Record<'cacheUse' | 'tokenGapMs', string>>>;
  readonly latencies: Readonly<Partial<Record<LatencyKind, LatencyMetric>>>;
}

export type DescribeServers = (labels: Labels, window: Window) => ServerMetrics;
