import { createRandom } from '@prescale/core/simulate';
import { expect, it } from 'vitest';
import { biLstm } from '../bi-lstm/bi-lstm.js';
import { pretrainedWeights } from '../bi-lstm/pretrained.js';
import { forecastAfter } from '../series.fixture.js';
import { leadingTrace } from './traces.fixture.js';
import { widen } from './widen.js';

const trace = leadingTrace(2);
const sides = { ...trace.sides, cpu: trace.values };
const forecast = (weights) => forecastAfter(biLstm({ weights }), trace.values, 2000, { sides }).values.flat();
const nearly = (values) => values.map((value) => expect.closeTo(value, 3));

it('changes no forecast', () => {
  expect(forecast(widen(pretrainedWeights(), ['logins', 'cpu']))).toEqual(nearly(forecast(pretrainedWeights())));
});

it('keeps what was learned of a side signal, and its place', () => {
  const random = createRandom(1);
  const { values } = widen(pretrainedWeights(), ['logins']);
  const trained = { sides: ['logins'], values: values.map((weight) => weight || 0.01 * random.normal()) };
  const wider = widen(trained, ['cpu', 'logins']);
  expect(wider.sides).toEqual(['logins', 'cpu']);
  expect(forecast(trained)).not.toEqual(nearly(forecast(pretrainedWeights())));
  expect(forecast(wider)).toEqual(nearly(forecast(trained)));
});
