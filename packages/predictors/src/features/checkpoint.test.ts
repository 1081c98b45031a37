import { createHistory, type History } from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { biLstm, holtWinters, quantileRegression, seasonalNaive } from '../index.js';
import { DAY, generate, smoothDaily, SPEC } from '../series.fixture.js';

const SPAN = 16 * DAY;
const values = generate(SPAN + 2 * DAY, smoothDaily, 0.05).fill(NaN, SPAN + 200, SPAN + 230);

/** Like a full history, it loses a step for each that it gains. */
const until = (end: number, from = end - SPAN) =>
  createHistory({ values: values.subarray(from, end), start: from * SPEC.stepMs });

function forecast(model, history: History) {
  const slices = Array.from(model.learn(history)).length;
  return { slices, ...model.forecast(history) };
}

const ALL = [seasonalNaive(), holtWinters(), quantileRegression(), biLstm()];

describe.each(ALL.map((one) => [one.name, one]))('%s', (_, predictor) => {
  it('goes on exactly from a checkpoint of hours ago, with no replay, and renews it after a day', () => {
    const model = predictor.create(SPEC);
    // The newest value is replaced after the checkpoint.
    forecast(model, createHistory({ values: values.slice(0, SPAN).fill(1, -1) }));
    const first = structuredClone(model.save());
    forecast(model, until(SPAN + 600));
    expect(model.save()).toEqual(first);

    const restored = predictor.create(SPEC, first);
    expect(restored.hasLittleToLearn(until(SPAN + 610))).toBe(true);
    const { slices, values: resumed } = forecast(restored, until(SPAN + 610));
    expect(resumed).toEqual(forecast(model, until(SPAN + 610)).values);
    expect(slices).toBeLessThan(12);

    for (const one of [model, restored]) forecast(one, until(SPAN + DAY));
    expect(model.save()).not.toEqual(first);
    expect(restored.save()).toEqual(model.save());
  });
});

it.each([
  ['lies before the history', (saved) => saved, until(9 * DAY, 6 * DAY)],
  ['lies after it', (saved) => saved, until(3 * DAY, 0)],
  ['is of another layout', (saved) => ({ ...saved, shape: '[0]' }), until(4 * DAY, 0)],
])('replays the history when the checkpoint %s', (_, change, history) => {
  const model = holtWinters().create(SPEC);
  forecast(model, until(4 * DAY, DAY));
  const restored = holtWinters().create(SPEC, change(model.save()));
  expect(restored.hasLittleToLearn(history)).toBe(false);
  expect(forecast(restored, history)).toEqual(forecast(holtWinters().create(SPEC), history));
});
