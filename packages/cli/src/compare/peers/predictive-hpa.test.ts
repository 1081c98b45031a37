import { expect, it } from 'vitest';
import { HoltWinters, HoltWintersModel, LinearModel } from './phpa-models.js';
import { Phpa } from './predictive-hpa.js';

const forecasts = (model, counts) => counts.map((count) => model.next(count));

it.each([
  ['returns a single point unchanged', [2], 2],
  ['reads 2, 3, 3, 5 as 9 a minute later', [2, 3, 3, 5], 9],
  ['forgets what is beyond its history', [70, 1, 2, 3, 3, 5], 9],
  ['leaves room for a gap', [2, NaN, NaN, 8], 16],
])('the linear model %s', (_, counts, expected) => {
  expect(forecasts(new LinearModel(4, 4), counts).at(-1)).toBe(expected);
});

it('smooths a level, a trend and a season', () => {
  const smoother = new HoltWinters({ alpha: 0.5, beta: 0.1, gamma: 0.2 }, 10, 1, Float64Array.of(-2, 3));
  const state = [smoother.next(12), smoother.level, smoother.trend, smoother.season[0]];
  expect(state).toEqual([16.65, 12.5, 1.15, -1.4].map((value) => expect.closeTo(value, 9)));
});

it('forecasts one sync ahead once it has enough points', () => {
  const model = new HoltWintersModel(4, { alpha: 0.5, beta: 0.1, gamma: 0.2 });
  expect(forecasts(model, Array(4).fill([1, 2, 3, 9]).flat())).toEqual([...Array(13).fill(0), 3, 9, 1]);
});

it('takes the higher of the proposal and the forecast, and then stabilises', () => {
  const phpa = new Phpa(10, new LinearModel(2, 2), 2);
  let current = 1;
  expect([20, 40, 20, 20].map((total) => (current = phpa.sync(current, total)))).toEqual([2, 8, 8, 2]);
});
