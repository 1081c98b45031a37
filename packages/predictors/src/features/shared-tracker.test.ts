import { createHistory } from '@prescale/core';
import { expect, it } from 'vitest';
import { biLstm, biLstmWith } from '../bi-lstm/bi-lstm.js';
import { pretrainedWeights } from '../bi-lstm/pretrained.js';
import { quantileRegression, regressionWith } from '../regression/quantile-regression.js';
import { DAY, generate, smoothDaily, SPEC } from '../series.fixture.js';
import { SharedTracker } from './shared-tracker.js';

it('gives two models the forecasts that they make apart, also when the first sits out and starts anew', () => {
  const values = generate(3 * DAY, smoothDaily, 0.05);
  const shared = new SharedTracker(SPEC);
  const [network, regression] = [biLstmWith(pretrainedWeights(), shared), regressionWith(shared)];
  const together = [network.create(SPEC), regression.create(SPEC)];
  const apart = [biLstm().create(SPEC), quantileRegression().create(SPEC)];

  for (let tick = 0; tick < 30; tick++) {
    if (tick === 20) together[0] = network.create(SPEC);
    const history = createHistory({ values, length: 2 * DAY + 100 + tick });
    const forecastsOf = (models) => {
      const active = models.slice(tick >= 10 && tick < 20 ? 1 : 0);
      for (const model of active) Array.from(model.learn(history));
      return active.map((model) => model.forecast(history).values.flat());
    };
    expect(forecastsOf(together)).toEqual(forecastsOf(apart));
  }
});
