import { SECOND_MS } from '@prescale/core';
import { type Labels, selectorFor } from '../matchers.js';
import type { LatencyMetric } from './server-metrics.js';
import type { Window } from './window.js';

/** Writes PromQL about a histogram, which is given by each of its names. */
interface Histograms {
  readonly mean: (names: readonly string[]) => string;
  /** Of a time in seconds. */
  readonly meanMs: (names: readonly string[]) => string;
  readonly latency: (names: readonly string[], unitMs?: number) => LatencyMetric;
}

export function histogramsOf(labels: Labels, { rate, ratio }: Window): Histograms {
  const part = (names: readonly string[], suffix: string, ...matchers: string[]) =>
    names.map((name) => selectorFor(`${name}_${suffix}`, labels, ...matchers));
  const mean = (names: readonly string[]) => ratio(part(names, 'sum'), part(names, 'count'));
  const meanMs = (names: readonly string[], unitMs = SECOND_MS) => `${unitMs} * ${mean(names)}`;
  return {
    mean,
    meanMs,
    latency: (names, unitMs = SECOND_MS) => ({
      meanMs: meanMs(names, unitMs),
      buckets: (...matchers) => rate(part(names, 'bucket', ...matchers)),
      unitMs,
    }),
  };
}
