import type { Series } from '@prescale/core';

/** The square root of demand, in the single precision in which it is kept. */
export const rootAt = (series: Series, step: number): number => Math.fround(Math.sqrt(series.at(step)));
