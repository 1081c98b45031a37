import { optionError, type Schema } from '@prescale/core';

/** How several series become one value. */
export type SeriesAggregate = 'sum' | 'max' | 'min' | 'mean';

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value);

const AGGREGATORS: Record<SeriesAggregate, (values: readonly number[]) => number> = {
  sum,
  max: (values) => values.reduce((most, value) => Math.max(most, value)),
  min: (values) => values.reduce((least, value) => Math.min(least, value)),
  mean: (values) => sum(values) / values.length,
};

const AGGREGATES = Object.keys(AGGREGATORS);

export const aggregateSchema: Schema = {
  type: 'string',
  enum: AGGREGATES,
  description: 'How several series become one value. Default: several are an error',
};

/** One value from those of several series. NaN if there are none, or one is not finite: the rest are not the whole. */
export function combine(values: readonly number[], aggregate: SeriesAggregate = 'sum'): number {
  return values.length > 0 && values.every(Number.isFinite) ? AGGREGATORS[aggregate](values) : NaN;
}

/** Only the user knows whether two series are two halves of the demand, or two copies of it. */
export function requireAggregate(seriesCount: number, aggregate: SeriesAggregate | undefined): void {
  if (seriesCount <= 1 || aggregate) return;
  const remedy = `Set it to one of ${AGGREGATES.join(', ')}, or ask for a single series`;
  throw optionError(['aggregate'], `is required, as the query gives ${seriesCount} series. ${remedy}`);
}
