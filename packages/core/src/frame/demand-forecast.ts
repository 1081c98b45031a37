import type { Forecast } from '../contracts/predictor.js';

/** The top of a `ForecastBand`. It is fixed, so that the choice of `quantile` does not change what counts as a burst. */
export const BAND_QUANTILE = 0.95;

/** The usual range of a forecast, in the demand's unit. */
export interface ForecastBand {
  /** The 0.5 quantile. */
  readonly median: number;
  /** The 0.95 quantile, whatever the `quantile` option. */
  readonly upper: number;
}

/** The forecast that is used for one demand. */
export interface DemandForecast extends Forecast {
  /** The times that the rows of `values` are for, in milliseconds ahead of this tick, rising. */
  readonly horizonsMs: readonly number[];
  /** The quantiles that the columns of `values` are for, rising. */
  readonly quantiles: readonly number[];
  /** The name of the predictor that made it. */
  readonly predictor: string;
  /** Why the last value stands in for the configured predictor, if it does. `ignored` is during an ignored event. */
  readonly fallback?: 'warming-up' | 'failed' | 'inaccurate' | 'ignored';
  /**
   * The recent mean absolute errors at the lead, of the `predictor` and of the `lastValue`, in the demand's unit, once
   * there are any.
   */
  readonly error?: { readonly predictor: number; readonly lastValue: number };
  /** What was forecast for this moment, one lead ago. */
  readonly expected?: ForecastBand;
}

/** Forecast values, with the horizons and quantiles that they are for. */
export type ForecastGrid = Pick<DemandForecast, 'horizonsMs' | 'quantiles' | 'values'>;

/** The forecast at any time ahead and any quantile: interpolated within the grid, and level beyond it. */
export function forecastAt({ horizonsMs, quantiles, values }: ForecastGrid, aheadMs: number, quantile: number): number {
  const column = positionIn(quantiles, quantile);
  const row = positionIn(horizonsMs, aheadMs);
  const index = Math.floor(row);
  const before = valueAt(values[index]!, column);
  return row === index ? before : before + (row - index) * (valueAt(values[index + 1]!, column) - before);
}

/** Where `x` falls in a rising list, as a fractional index. */
function positionIn(list: readonly number[], x: number): number {
  let i = 0;
  while (i < list.length && list[i]! < x) i++;
  if (i === list.length) return i - 1;
  return i === 0 ? 0 : i - (list[i]! - x) / (list[i]! - list[i - 1]!);
}

function valueAt(row: readonly number[], position: number): number {
  const index = Math.floor(position);
  return position === index ? row[index]! : row[index]! + (position - index) * (row[index + 1]! - row[index]!);
}
