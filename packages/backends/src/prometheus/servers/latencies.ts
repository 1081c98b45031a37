import type { Latencies, LatencyKind } from '@prescale/core';
import type { Figures, Questions } from './figures.js';
import type { LatencyMetric } from './server-metrics.js';

type Within = NonNullable<Latencies['within']>;

/** What to ask for a latency's mean. */
export const meanQuestions = (kind: LatencyKind, { meanMs, untimedMs }: LatencyMetric): Questions => ({
  [kind]: meanMs,
  ...(untimedMs && { [`${kind} untimed`]: untimedMs }),
});

/** What to ask for its spread, from the buckets that meet `matchers`. */
export function spreadQuestions(kind: LatencyKind, metric: LatencyMetric, ...matchers: string[]): Questions {
  if (metric.quantilesMs) return { [`${kind} quantiles`]: metric.quantilesMs };
  if (!metric.buckets) return {};
  const buckets = metric.buckets(...matchers);
  return { [`${kind} buckets`]: `sum by (le) (${buckets})`, [`${kind} series`]: `count by (le) (${buckets})` };
}

/** A latency, with its spread on either side of `limitMs`. Nothing, if no request was timed. */
export function latenciesOf(
  kind: LatencyKind,
  metric: LatencyMetric,
  limitMs: number | undefined,
  figures: Figures,
): Latencies | undefined {
  const timedMs = figures.value(kind);
  if (timedMs === undefined) return undefined;
  const untimedMs = figures.value(`${kind} untimed`) ?? 0;
  const meanMs = timedMs + untimedMs;
  if (limitMs === undefined) return { meanMs };

  const spread = metric.quantilesMs ? fromQuantiles(kind, limitMs, figures) : fromBuckets(kind, metric, figures);
  const within = around(
    limitMs,
    spread.map(({ ms, share }) => ({ ms: ms + untimedMs, share })),
  );
  return within.length > 0 ? { meanMs, within } : { meanMs };
}

function fromQuantiles(kind: LatencyKind, limitMs: number, figures: Figures): Within {
  const points = [...figures.by('quantile', `${kind} quantiles`)].map(([share, ms]) => ({ ms, share }));
  if (points.length === 0 || points.some(({ ms }) => ms >= limitMs)) return points;
  // What took at most the last quantile's time also took at most the limit.
  return [{ ms: limitMs, share: Math.max(...points.map(({ share }) => share)) }];
}

function fromBuckets(kind: LatencyKind, metric: LatencyMetric, figures: Figures): Within {
  const rates = figures.by('le', `${kind} buckets`);
  const all = rates.get(Infinity);
  if (!all) return [];
  return sharedBounds(kind, metric, figures).map(({ le, ms }) => ({ ms, share: Math.min(1, rates.get(le)! / all) }));
}

/** The bounds that every pod's histogram has. While a release changes them, the others count only some requests. */
export function sharedBounds(
  kind: LatencyKind,
  { unitMs = 1 }: LatencyMetric,
  figures: Figures,
): { le: number; ms: number }[] {
  const counts = figures.by('le', `${kind} series`);
  const all = counts.get(Infinity) ?? Infinity;
  // Rounded, so that a bound of 0.07 s equals a limit of 70 ms.
  const msOf = (le: number) => Number((le * unitMs).toPrecision(12));
  return [...counts].flatMap(([le, count]) => (le < Infinity && count >= all ? { le, ms: msOf(le) } : []));
}

/** The point at `limitMs`, or else the nearest on each side of it. */
export function around<Point extends { readonly ms: number }>(limitMs: number, points: readonly Point[]): Point[] {
  const sorted = points.toSorted((a, b) => a.ms - b.ms);
  const below = sorted.findLast(({ ms }) => ms <= limitMs);
  const above = below?.ms === limitMs ? undefined : sorted.find(({ ms }) => ms > limitMs);
  return [below, above].filter((point) => point !== undefined);
}
