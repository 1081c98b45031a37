import { type LatencyKind, type LatencyLimits, MINUTE_MS, type ServerReport } from '@prescale/core';
import { LATENCY_KINDS, missedShare } from '@prescale/core/internal';
import type { Reports } from '../world/recorded-counts.js';

/** A figure of the history, beside the same in a replay of its replicas. */
export interface Pair {
  readonly recorded: number;
  readonly replayed: number;
}

/** A latency, as its mean in a typical stretch. `error` is the typical stretch's, as a share of what was recorded. */
export interface LatencyFit extends Pair {
  readonly error: number;
}

/** How well the world explains the latency that was recorded. */
export interface Fit extends Readonly<Partial<Record<LatencyKind, LatencyFit>>> {
  /** The share that missed, as the histograms show it. */
  readonly missed?: Pair;
  /** What is too far off for the backtest to be trusted. Empty if the fit is good. */
  readonly faults: readonly (LatencyKind | 'missed')[];
  /** Whether the history has the replicas at their limit. If not, where that lies is a guess. */
  readonly isLimitSeen: boolean;
}

/** Long enough for the chance of single requests to even out. */
export const STRETCH_MS = 15 * MINUTE_MS;
const MOST_ERROR = { perToken: 0.2, latency: 0.25, firstToken: 0.5 };
/** A first token has overheads that the world lacks. An error this small beside the limit decides nothing. */
const HARMLESS = 0.1;
/** Misses come in a few bursts, so they may differ by this factor, and by half of the goal. */
const MISSED_FACTOR = 2;
/** A step in which so many missed, or a request waited for each replica, was at the limit. It takes a few. */
const AT_LIMIT = { missed: 0.2, steps: 3 };

export function meanMsOf(report: ServerReport | undefined, kind: LatencyKind): number | undefined {
  return (kind === 'perToken' ? report?.tokenGapMs : undefined) ?? report?.[kind]?.meanMs;
}

/** The mean of a measure over the requests of some reports, or NaN if none has it. */
export function meanOver(reports: Reports, measure: (report: ServerReport) => number | undefined): number {
  let [sum, requests] = [0, 0];
  for (const report of reports) {
    const value = report && measure(report);
    if (value === undefined) continue;
    const weight = report!.finished + (report!.aborted ?? 0);
    sum += weight * value;
    requests += weight;
  }
  return sum / requests;
}

/** Compares the reports of the same steps. Undefined if the recorded ones have no latency. */
export function judgeFit(
  reports: { readonly recorded: Reports; readonly replayed: Reports },
  terms: { readonly limits: LatencyLimits; readonly goal: number; readonly stepMs: number },
): Fit | undefined {
  const { limits, goal, stepMs } = terms;
  const { recorded } = reports;
  const pairOf = (measure: (report: ServerReport) => number | undefined, from = 0, to = recorded.length): Pair => {
    const own = recorded.slice(from, to);
    const alike = reports.replayed.slice(from, to).filter((_, i) => own[i] && measure(own[i]) !== undefined);
    return { recorded: meanOver(own, measure), replayed: meanOver(alike, measure) };
  };

  const size = Math.ceil(STRETCH_MS / stepMs);
  const latencies = LATENCY_KINDS.flatMap((kind) => {
    const pairs = Array.from({ length: Math.ceil(recorded.length / size) }, (_, i) =>
      pairOf((report) => meanMsOf(report, kind), i * size, (i + 1) * size),
    ).filter((pair) => pair.recorded > 0 && pair.replayed >= 0);
    if (pairs.length === 0) return [];
    const typical = (of: (pair: Pair) => number): number => pairs.map(of).sort((a, b) => a - b)[pairs.length >> 1]!;
    const error = typical((pair) => Math.abs(pair.replayed / pair.recorded - 1));
    return [
      [kind, { recorded: typical((one) => one.recorded), replayed: typical((one) => one.replayed), error }] as const,
    ];
  });
  if (latencies.length === 0) return undefined;

  const missed = pairOf((report) => missedShare(report, limits));
  const [fewer, more] = [Math.min(missed.recorded, missed.replayed), Math.max(missed.recorded, missed.replayed)];
  const isOff = (kind: LatencyKind, { error, recorded: ms }: LatencyFit): boolean =>
    error > MOST_ERROR[kind] && (kind !== 'firstToken' || error * ms > HARMLESS * (limits.firstToken ?? Infinity));
  const isAtLimit = (report: ServerReport | undefined): boolean =>
    !!report && (missedShare(report, limits)! > AT_LIMIT.missed || report.waiting! > 2 * (report.replicas ?? Infinity));
  return {
    ...Object.fromEntries(latencies),
    missed: more >= 0 ? missed : undefined,
    faults: [
      ...latencies.flatMap(([kind, fit]) => (isOff(kind, fit) ? [kind] : [])),
      ...(more > MISSED_FACTOR * fewer + goal / 2 ? (['missed'] as const) : []),
    ],
    isLimitSeen: recorded.filter(isAtLimit).length >= AT_LIMIT.steps,
  };
}
