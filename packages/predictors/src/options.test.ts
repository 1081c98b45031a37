import { expect, it } from 'vitest';
import { auto, biLstm, holtWinters, lastValue, quantileRegression, seasonalNaive } from './index.js';

it.each(Object.entries({ auto, biLstm, holtWinters, lastValue, quantileRegression, seasonalNaive }))(
  '%s refuses an option that it does not have',
  (_, factory) => {
    expect(() => factory({ window: 3 })).toThrow('window is not an option');
  },
);
