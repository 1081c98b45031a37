import { formatDuration, type LatencyKind, type Objective } from '@prescale/core';
import { LATENCY_KINDS } from '@prescale/core/internal';
import type { Engine } from '@prescale/core/simulate';
import type { Period } from '../compare/scaler.js';
import type { LatencyEffect, Service } from '../findings/closed-loop.js';
import { missesInWords } from '../text/costs.js';
import { meanMsOf, meanOver } from './fit/judge-fit.js';
import { LATENCY_NAMES, msInWords, objectiveInWords } from './words.js';
import type { Played } from './world/arena.js';
import type { Reports } from './world/recorded-counts.js';

/** A common objective. Servers that are slower than that are held to twice their own typical time. */
const COMMON_MS = { firstToken: 2000, perToken: 50, latency: 1 };
/** Less of a rise in the share that is slow than both of these is within chance. */
const CHANCE = { factor: 1.1, share: 0.002 };

/** What makes a request slow, where the user has not said. */
export function yardstickFor(engine: Engine, reports: Reports): Objective {
  const limitOf = (kind: LatencyKind): [LatencyKind, string] => {
    const means = reports.flatMap((report) => meanMsOf(report, kind) ?? []).sort((a, b) => a - b);
    const twice = Number((2 * (means[means.length >> 1] ?? 0)).toPrecision(2));
    return [kind, formatDuration(Math.max(COMMON_MS[kind], Math.ceil(twice)))];
  };
  return Object.fromEntries(
    (engine.streams === false ? (['latency'] as const) : (['firstToken', 'perToken'] as const)).map(limitOf),
  );
}

/** `period` counts from the first step of the two runs. */
export function effectOf(changedRun: Played, todaysRun: Played, period: Period, yardstick: Objective): LatencyEffect {
  const kinds = LATENCY_KINDS.filter((kind) => yardstick[kind]);
  const [changed, today] = [serviceOf(changedRun, period, kinds), serviceOf(todaysRun, period, kinds)];
  const means = kinds.map(
    (kind) =>
      `the mean ${LATENCY_NAMES[kind]} from ${msInWords(today[`${kind}Ms`]!)} to ${msInWords(changed[`${kind}Ms`]!)}`,
  );
  const slow = `the share of slow requests from ${missesInWords(today.slow)} to ${missesInWords(changed.slow)}`;
  return {
    ...{ today, changed, isWorse: changed.slow > CHANCE.factor * today.slow + CHANCE.share },
    words: `${slow} (those without ${objectiveInWords(yardstick)}), ${means.join(', and ')}`,
  };
}

function serviceOf(
  { missed, requests, reports }: Played,
  { from, to }: Period,
  kinds: readonly LatencyKind[],
): Service {
  const sum = (series: Float64Array): number => series.subarray(from, to).reduce((total, count) => total + count, 0);
  const means = kinds.map(
    (kind) => [`${kind}Ms`, meanOver(reports.slice(from, to), (one) => meanMsOf(one, kind))] as const,
  );
  return { slow: sum(missed) / sum(requests) || 0, ...Object.fromEntries(means) };
}
