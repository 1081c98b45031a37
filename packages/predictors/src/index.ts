export { lastValue } from '@prescale/core';
export { auto } from './auto.js';
export { quantileRegression } from './regression/quantile-regression.js';
