import { createHistory, MINUTE_MS } from '@prescale/core';
import { createRandom } from '@prescale/core/simulate';

export const DAY = 1440;

export const SPEC = {
  stepMs: MINUTE_MS,
  horizonsMs: [10 * MINUTE_MS, 30 * MINUTE_MS],
  quantiles: [0.5, 0.95, 0.98],
  timezone: 'UTC',
};

/** A value a minute, with relative normal noise. */
export function generate(minutes, demandAt, noise = 0, seed = 1) {
  const random = createRandom(seed);
  return Float64Array.from({ length: minutes }, (_, t) => Math.max(0, demandAt(t) * (1 + noise * random.normal())));
}

export const smoothDaily = (t) => 100 * (1 + 0.5 * Math.sin((2 * Math.PI * t) / DAY));

/** 100, and `times` that from 06:00 to 06:45. */
export const dailySpike = (times) => (t) => (t % DAY >= 360 && t % DAY < 405 ? 100 * times : 100);

/** What a new model forecasts once it has learned the first `length` values. */
export function forecastAfter(predictor, values, length, { spec = SPEC, ...options } = {}) {
  const history = createHistory({ values, length, stepMs: spec.stepMs, ...options });
  const model = predictor.create(spec);
  Array.from(model.learn(history));
  return model.forecast(history);
}
