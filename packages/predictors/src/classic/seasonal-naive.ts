import { checkOptions, type ModelSpec, type Predictor, type Schema } from '@prescale/core';
import { createDayLags, DAYS_BACK } from '../features/day-lags.js';
import { rootAt } from '../features/root-at.js';
import { type PointMethod, PointModel } from './point-model.js';

/** Which earlier day to repeat. */
export interface SeasonalNaiveOptions {
  /** The day before, or the same day of the week before. Default `day`. */
  period?: 'day' | 'week';
}

const schema: Schema = {
  type: 'object',
  additionalProperties: false,
  properties: {
    period: { enum: ['day', 'week'], default: 'day', description: 'Which earlier day to repeat. Default day' },
  },
};

/**
 * Forecasts what demand was at the same time on the wall clock a day or a week before, or, where that is a gap, on
 * the nearest such day that is known. Its quantiles come from its errors over the last two days.
 */
export function seasonalNaive(options: SeasonalNaiveOptions = {}): Predictor {
  checkOptions(schema, options);
  const { period = 'day' } = options;
  const name = period === 'day' ? 'seasonal-naive' : 'seasonal-naive-week';
  return { name, create: (spec, saved) => new PointModel(spec, repeating(spec, period), saved) };
}
seasonalNaive.schema = schema;

function repeating(spec: ModelSpec, period: 'day' | 'week'): PointMethod {
  const dayLags = createDayLags(spec);
  const nearest = DAYS_BACK.indexOf(period === 'day' ? 1 : 7);
  return {
    needs: `a ${period} of history`,
    learn() {},
    visit() {},
    forecast(history, step, h) {
      const target = step + spec.horizonsMs[h]! / spec.stepMs;
      for (const lag of dayLags(target).subarray(nearest)) {
        const root = target - lag <= step ? rootAt(history, target - lag) : NaN;
        if (!Number.isNaN(root)) return root;
      }
      return NaN;
    },
  };
}
