import type { Predictor } from '../contracts/predictor.js';
import { Forecaster } from '../forecast/forecaster.js';
import { lastValue } from '../forecast/last-value.js';
import type { DemandForecast } from '../frame/demand-forecast.js';
import type { Stage } from '../frame/frame.js';
import { wired } from '../frame/wiring.js';
import { requireMethods } from '../options/require-methods.js';
import { type SizingAt, sizingByFrame, type SizingOptions, wiringOf } from '../options/sizing-options.js';
import { effect } from './effect.js';

/** A predictor, and the sizing options, which decide the horizons and quantiles that it is asked for. */
export interface PredictOptions extends SizingOptions {
  /** What forecasts the demand. Default: the last value. */
  predictor?: Predictor;
}

/**
 * Adds `forecasts` to the frame: one for each demand but a backlog. While the predictor warms up, fails or is clearly
 * worse than the last value, the last value is used, and the forecast's `fallback` says why.
 *
 * Clearly worse is 1.5 times the error, with a half-life of a day, and the predictor returns under 1.35 times. It is
 * allowed the cost of one step such as the last eight days show, as a forecast that rises early errs first.
 */
export function predict({ predictor, ...options }: PredictOptions = {}): Stage {
  const sizingAt = sizingByFrame(options);
  return wired(wiringOf('predict', options), predictWith(sizingAt, predictor));
}

export function predictWith(sizingAt: SizingAt, predictor: Predictor = lastValue()): Stage {
  requireMethods(['predictor'], predictor, 'a predictor', ['create']);
  const predictedBy: Stage = effect(async (frame, calls) => {
    const sizing = sizingAt(frame);
    const forecasts: Record<string, DemandForecast> = Object.assign({}, frame.forecasts);
    for (const [name, { kind, history }] of Object.entries(frame.demands)) {
      if (kind === 'backlog' || !history) continue;
      const forecaster = frame.memory.open(`model/${name}`, (saved) => new Forecaster(name, predictor, sizing, saved));
      const forecast = await forecaster.forecast(history, sizing, frame, calls);
      if (forecast) forecasts[name] = forecast;
    }
    return { ...frame, forecasts, predictedBy };
  });
  return predictedBy;
}
