import type { Predictor } from '@prescale/core';
import { auto, lastValue, quantileRegression } from '@prescale/predictors';

/** The predictors by their factories' names, as a configuration file writes them. */
export const PREDICTORS: Readonly<Record<string, () => Predictor>> = { auto, lastValue, quantileRegression };

/** The same, as `--predictor` writes them: `last-value`. */
export const PREDICTORS_BY_FLAG = Object.fromEntries(
  Object.entries(PREDICTORS).map(([name, create]) => [name.replace(/[A-Z]/g, '-$&').toLowerCase(), create]),
);
