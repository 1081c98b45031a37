import { predictorContract } from '@prescale/core/testing';
import { describe, it } from 'vitest';
import { auto, biLstm, holtWinters, lastValue, quantileRegression, seasonalNaive } from './index.js';

const weekly = () => seasonalNaive({ period: 'week' });

describe.each(Object.entries({ lastValue, seasonalNaive, weekly, holtWinters, quantileRegression, biLstm, auto }))(
  '%s keeps the contract of a predictor',
  (_, create) => {
    for (const { name, run } of predictorContract(create, { timeout: '100s' })) it(name, run);
  },
);
