import { MINUTE_MS, SECOND_MS } from '@prescale/core';
import type { Summing } from '../count-once.js';

/** The selectors of one metric under each of its names. A target that has several is read under the first. */
export type Metric = readonly string[];

/** Writes PromQL about the last minute or two of a metric. */
export interface Window {
  readonly seconds: number;
  /** Each counter's increase a second. */
  readonly rate: (metric: Metric) => string;
  /** Each gauge's change over the window. */
  readonly change: (metric: Metric) => string;
  /** Each gauge's mean over the later half of the window, so that a new queue soon shows. */
  readonly level: (metric: Metric) => string;
  /** The sum over the pods, each counted once. */
  readonly total: Summing;
  /** One counter's increase for each unit of another's. A pod that is scraped twice is in both, and cancels out. */
  readonly ratio: (dividend: Metric, divisor: Metric) => string;
}

export const SAME_TARGET = 'on (job, instance)';

/** For each target, the series of the first expression that has any. */
export const firstOf = (expressions: readonly string[]): string =>
  expressions.length === 1 ? expressions[0]! : `(${expressions.join(` or ${SAME_TARGET} `)})`;

/** A rate needs two samples, and `maxAge` is at least two scrape intervals. The rest is for a scrape that is slow. */
export function windowFor(maxAgeMs: number, total: Summing): Window {
  const seconds = Math.ceil(Math.min(Math.max(1.25 * maxAgeMs, MINUTE_MS), 10 * MINUTE_MS) / SECOND_MS);
  const over = (name: string, range: number) => (metric: Metric) =>
    firstOf(metric.map((selector) => `${name}(${selector}[${range}s])`));
  const rate = over('rate', seconds);
  return {
    seconds,
    rate,
    change: over('delta', seconds),
    level: over('avg_over_time', Math.ceil(seconds / 2)),
    total,
    ratio: (dividend, divisor) => `sum(${rate(dividend)}) / sum(${rate(divisor)})`,
  };
}
