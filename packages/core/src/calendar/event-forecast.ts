import type { Forecast } from '../contracts/predictor.js';
import { forecastAt, type ForecastGrid } from '../frame/demand-forecast.js';
import type { Sizing } from '../options/sizing-options.js';
import { HOUR_MS, MINUTE_MS } from '../time/duration.js';
import type { Calendar } from './calendar.js';

/** Past its last horizon a forecast is level, which says less and less about the demand that an event multiplies. */
const LONGEST_RAMP_MS = 3 * HOUR_MS;

/** Forecasts with the events left out, on the horizons and quantiles of one model. */
export interface Outlooks extends Omit<ForecastGrid, 'values'> {
  /** The time that the horizons count from: the start of a step. */
  readonly origin: number;
  readonly stepMs: number;
  /** The value that the model saw at the origin, or NaN. */
  readonly newest: number;
  /** Of an ordinary day. */
  readonly usual: Forecast | undefined;
  /** During an ignored stretch: of demand staying as it is. */
  readonly present: Forecast | undefined;
}

/**
 * Puts the events back into a forecast. Inside an ignored stretch the present demand is all there is to go by; past
 * its end the usual demand may be back, so the larger counts. Either is multiplied as at the time that it is for.
 */
export function withEvents(outlooks: Outlooks, calendar: Calendar, sizing: Sizing): ForecastGrid | undefined {
  const { origin, stepMs, quantiles, newest, usual, present } = outlooks;
  const gridOf = (forecast: Forecast | undefined): ForecastGrid[] =>
    forecast ? [startingAt(newest, { horizonsMs: outlooks.horizonsMs, quantiles, values: forecast.values })] : [];
  const [inside, outside] = [gridOf(present ?? usual), [...gridOf(usual), ...gridOf(present)]];
  if (outside.length === 0) return undefined;

  const horizonsMs = horizonsWithEdges(outlooks, calendar, sizing);
  const values = horizonsMs.map((horizonMs) => {
    // A step is sized for the most that happens in it, so an event that starts between two is not late.
    const periods = calendar.between(origin + horizonMs, origin + horizonMs + stepMs);
    const multiplier = Math.max(...periods.map((period) => period.multiplier));
    const grids = periods.every(({ ignored }) => ignored) ? inside : outside;
    return quantiles.map((q) => multiplier * Math.max(...grids.map((grid) => forecastAt(grid, horizonMs, q))));
  });
  return { horizonsMs, quantiles, values };
}

/** Level before its first horizon, a forecast for after an event would be multiplied as if it were for within it. */
function startingAt(value: number, grid: ForecastGrid): ForecastGrid {
  if (Number.isNaN(value)) return grid;
  const { horizonsMs, quantiles, values } = grid;
  return { horizonsMs: [0, ...horizonsMs], quantiles, values: [quantiles.map(() => value), ...values] };
}

/** Adds the steps on both sides of each change, so that interpolation does not blur it. */
function horizonsWithEdges({ origin, stepMs, horizonsMs }: Outlooks, calendar: Calendar, sizing: Sizing): number[] {
  const rampMs = Math.min((sizing.maxReplicas / sizing.scaleUpPerMinute) * MINUTE_MS, LONGEST_RAMP_MS);
  const reachMs = Math.max(horizonsMs.at(-1)!, sizing.leadMs + rampMs) + stepMs;
  const periods = calendar.between(origin, origin + reachMs);
  const edges = periods.flatMap(({ from, multiplier, ignored }, index) => {
    const before = periods[index - 1];
    if (!before || (before.multiplier === multiplier && before.ignored === ignored)) return [];
    const steps = (from - origin) / stepMs;
    return [Math.max(0, Math.floor(steps) - 1), Math.floor(steps), Math.ceil(steps)].map((step) => step * stepMs);
  });
  return [...new Set([...horizonsMs, ...edges])].sort((a, b) => a - b);
}
