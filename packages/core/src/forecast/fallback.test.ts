import { describe, expect, it, vi } from 'vitest';
import { createHistory, forecastAt, lastValue } from '../index.js';
import { fakeSource, foreseeing, MINUTE, rig, START } from '../rig.fixture.js';
import { createRandom } from '../internal/index.js';

const wave = (time) => 100 + 50 * Math.sin(time / (60 * MINUTE));
const fail = () => {
  throw new Error('boom');
};
function* forever() {
  for (;;) yield;
}

describe('the last value stands in', () => {
  it.each([
    ['warms up', { forecast: () => ({ warmingUp: 'a day' }) }, 'warming-up'],
    ['throws in learning', { learn: fail }, 'failed'],
    ['throws in forecasting', { forecast: fail }, 'failed'],
    ['never ends learning', { learn: forever }, 'failed'],
    ['answers with nothing', { forecast: () => undefined }, 'failed'],
    ['answers with NaN', { forecast: () => ({ values: [[NaN]] }) }, 'failed'],
    ['answers with a promise', { forecast: () => new Promise(() => {}) }, 'failed'],
  ])('for a predictor that %s, and says so once', async (_, model, fallback) => {
    const { ticks, last, said } = rig({ value: 50, predictor: foreseeing(() => 900, model) });
    expect(await ticks(2)).toEqual([5, 5]);
    expect(last().forecasts.demand).toMatchObject({ predictor: 'last-value', fallback });
    expect(said(`predictor-${fallback}`)).toHaveLength(1);
  });

  it('while a failing predictor is tried ever more rarely, until it works', async () => {
    const foresee = vi.fn(fail);
    const { ticks, last } = rig({ predictor: foreseeing(foresee) });
    await ticks(60);
    expect(foresee).toHaveBeenCalledTimes(6);
    foresee.mockImplementation(() => 10);
    await ticks(60);
    expect(last().forecasts.demand.predictor).toBe('seer');
  });

  it('for a predictor that is clearly wrong, until it has earned its place back', async () => {
    const foresee = (time) => wave(time) + (time < START + 180 * MINUTE ? 100 : 0);
    const { ticks, last, events } = rig({ value: wave, predictor: foreseeing(foresee), interval: '10m' });
    await ticks(24, 10 * MINUTE);
    expect(last().forecasts.demand.fallback).toBe('inaccurate');
    expect(last().decision.demands.demand.forecast).toBeCloseTo(wave(last().now), 3);
    await ticks(3 * 144, 10 * MINUTE);
    const codes = events.map(({ code }) => code).filter((code) => code.startsWith('predictor'));
    expect(codes).toEqual(['predictor-inaccurate', 'predictor-ready']);
  });

  it('not for one that rises early for a daily step, in a record that has not seen a step yet', async () => {
    const step = (time) => ((time - START + 1410 * MINUTE) % (1440 * MINUTE) < 120 * MINUTE ? 400 : 50);
    const history = async ({ to }) =>
      Array.from({ length: 2000 }, (_, i) => to - (1999 - i) * MINUTE).map((time) => ({ time, value: step(time) }));
    const run = async (foresee) => {
      const { ticks, said } = rig({
        start: START + 1440 * MINUTE,
        demand: { ...fakeSource(step), history },
        predictor: foreseeing(foresee),
      });
      await ticks(29);
      return said('predictor-inaccurate');
    };
    expect(await run((time) => step(time + 5 * MINUTE))).toEqual([]);
    expect(await run(() => 400)).toHaveLength(1);
  });

  it('not for one that merely trails it', async () => {
    const foresee = (time) => wave(time - 12 * MINUTE);
    const { ticks, last, said } = rig({ value: wave, predictor: foreseeing(foresee) });
    await ticks(600);
    const { error } = last().forecasts.demand;
    expect(error.predictor / error.lastValue).toBeCloseTo(1.2, 1);
    expect(said('predictor-inaccurate')).toEqual([]);
  });
});

it("covers 95% of noisy demand with the last value's 0.95 quantile", () => {
  const { normal } = createRandom(1);
  const values = Array.from({ length: 5000 }, () => 100 + 10 * normal());
  const model = lastValue().create({ stepMs: MINUTE, horizonsMs: [10 * MINUTE], quantiles: [0.5, 0.95] });
  let covered = 0;
  for (let length = 1000; length < 4000; length++) {
    if (values[length + 9] <= model.forecast(createHistory({ values, length })).values[0][1]) covered++;
  }
  expect(Math.abs(covered / 3000 - 0.95)).toBeLessThan(0.02);
});

it('interpolates a forecast within its grid, and is level beyond it', () => {
  const grid = {
    horizonsMs: [10, 20],
    quantiles: [0.5, 1],
    values: [
      [1, 3],
      [5, 7],
    ],
  };
  expect([forecastAt(grid, 15, 0.75), forecastAt(grid, 0, 0.5), forecastAt(grid, 99, 1)]).toEqual([4, 1, 7]);
});
