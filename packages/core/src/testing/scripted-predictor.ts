import type { Predictor } from '../contracts/predictor.js';
import { AMOUNT, checkArguments } from './arguments.js';
import { type Script, valuesOf } from './script.js';

/**
 * Makes a predictor whose median for each time is the script's value then, whatever it has seen. Given the scenario that
 * is played, it foresees it exactly; given another, it is wrong in a way of your choosing. Over a gap it keeps the value
 * before. Its 0.95 quantile is `upperPercent` above the median, by default 0, and the others are in line with that.
 */
export function scriptedPredictor(script: Script, options: { upperPercent?: number } = {}): Predictor {
  checkArguments('scriptedPredictor', options, { upperPercent: AMOUNT });
  const valueAt = valuesOf(script);
  const slope = (options.upperPercent ?? 0) / 100 / (0.95 - 0.5);

  return {
    name: 'scripted',
    create: ({ stepMs, horizonsMs, quantiles }) => ({
      learn: () => [],
      forecast(history) {
        const now = history.last * stepMs;
        let median = valueAt(now) ?? (history.at(history.last) || 0);
        const values = horizonsMs.map((aheadMs) => {
          median = valueAt(now + aheadMs) ?? median;
          return quantiles.map((quantile) => median * (1 + slope * (quantile - 0.5)));
        });
        return { values };
      },
    }),
  };
}
