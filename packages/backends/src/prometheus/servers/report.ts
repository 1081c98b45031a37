import type { LatencyKind, LatencyLimits, ServerReport } from '@prescale/core';
import type { Loss } from '../outages.js';
import type { Figures, Questions } from './figures.js';
import { latenciesOf, meanQuestions, spreadQuestions } from './latencies.js';
import type { LatencyMetric, ServerMetrics } from './server-metrics.js';

/** For each latency, the matcher of the buckets to read. Default: all of them. */
export type BucketMatchers = Readonly<Partial<Record<LatencyKind, string>>>;

/** The latencies that a kind of server times. */
export const timedBy = ({ latencies }: ServerMetrics): [LatencyKind, LatencyMetric][] =>
  Object.entries(latencies) as [LatencyKind, LatencyMetric][];

/** What to ask for a report of the rates and the tokens alone. */
export function briefQuestions({ flow: { arrived, finished, replicas }, tokens }: ServerMetrics): Questions {
  return { arrived, finished, replicas, ...tokens };
}

/** What to ask for a whole report. */
export function fullQuestions(metrics: ServerMetrics, limits: LatencyLimits, buckets: BucketMatchers = {}): Questions {
  const latencies = timedBy(metrics).flatMap(([kind, metric]) => [
    meanQuestions(kind, metric),
    limits[kind] === undefined ? {} : spreadQuestions(kind, metric, ...(buckets[kind] ? [buckets[kind]] : [])),
  ]);
  return Object.assign({}, metrics.flow, metrics.tokens, metrics.engine, ...latencies) as Questions;
}

/**
 * Whether failed scrapes make a report mislead. At first a failing pod's requests fade from the rates. After that the
 * report is a true one of the other pods, which stand for the fleet only if they are most of it.
 */
export const spoilsReport = (loss: Loss | undefined): loss is Loss =>
  loss !== undefined && (loss.isMost || loss.wholeAt !== undefined);

/** The report that the figures make, if they have the rates and the replicas. */
export function reportOf(
  time: number,
  metrics: ServerMetrics,
  limits: LatencyLimits,
  figures: Figures,
): ServerReport | undefined {
  const { value } = figures;
  const [replicas, arrived, finished] = [value('replicas'), value('arrived'), value('finished')];
  if (replicas === undefined || arrived === undefined || finished === undefined) return undefined;

  const [inputTokens, cachedShare, tokenGapMs] = [value('inputTokens'), value('cachedShare'), value('tokenGapMs')];
  const isCacheKnown = inputTokens !== undefined && cachedShare !== undefined;
  const latencies = timedBy(metrics).map(([kind, metric]) => [kind, latenciesOf(kind, metric, limits[kind], figures)]);
  const timed = Object.fromEntries(latencies) as Pick<ServerReport, LatencyKind>;
  const measured = {
    ...Object.fromEntries(
      ['aborted', 'running', 'waiting', 'outputTokens', 'cacheUse'].map((name) => [name, value(name)]),
    ),
    inputTokens,
    cachedTokens: isCacheKnown ? inputTokens * Math.min(1, cachedShare) : undefined,
    tokenGapMs,
    ...timed,
    // Single gaps spread far wider than a request's mean does, so their histogram gives a mean and no shares.
    perToken: timed.perToken ?? (tokenGapMs === undefined ? undefined : { meanMs: tokenGapMs }),
  };
  const known = Object.entries(measured).filter(([, figure]) => figure !== undefined);
  return { time, replicas, arrived, finished, ...Object.fromEntries(known) };
}
