import type { Predictor } from '@prescale/core';
import { quantileRegression } from './regression/quantile-regression.js';

/** The predictor to use unless you have a reason for another. */
export function auto(): Predictor {
  return quantileRegression();
}
