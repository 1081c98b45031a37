import { describe, expect, it, vi } from 'vitest';
import { createHistory, forecastAt, lastValue } from '../index.js';
import { fakeSource, foreseeing, memoryStore, MINUTE, rig, START } from '../rig.fixture.js';
import { createRandom } from '../simulate/random.js';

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

  it('not for a right one that is unlucky in its first scores', async () => {
    for (let seed = 1; seed <= 60; seed++) {
      const { normal } = createRandom(seed);
      const { ticks, said } = rig({ value: () => 100 + 10 * normal(), predictor: foreseeing(() => 100) });
      await ticks(30);
      expect(said('predictor-inaccurate')).toEqual([]);
    }
  });

  it('not for one that is off by its rounding, on demand that never moves', async () => {
    const { ticks, said } = rig({ value: 100, predictor: foreseeing(() => 100.01) });
    await ticks(60);
    expect(said('predictor-inaccurate')).toEqual([]);
  });

  it('for under a day after one absurd forecast', async () => {
    const foresee = (time) => (time === START + 100 * MINUTE ? 1e12 : wave(time));
    const { ticks, last, said } = rig({ value: wave, predictor: foreseeing(foresee), maxReplicas: 20 });
    await ticks(1440);
    expect(said('predictor-inaccurate').length).toBeLessThanOrEqual(1);
    expect(last().forecasts.demand.fallback).toBeUndefined();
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

it('sees a burst within the first lead of a start from history', async () => {
  const past = Array.from({ length: 2000 }, (_, i) => ({ time: START - (i + 1) * MINUTE, value: 100 }));
  const demand = { ...fakeSource((now) => (now > START ? 180 : 100)), history: async () => past };
  const { ticks, said } = rig({ demand, lead: '30m' });
  await ticks(4);
  expect(said('burst-started')).toHaveLength(1);
});

it('scores after a restart the forecasts that were made before it', async () => {
  const options = { value: wave, predictor: foreseeing((time) => wave(time) + 1), name: 'llama' };
  const [unbroken, store] = [rig(options), memoryStore()];
  await unbroken.ticks(30);
  await rig({ ...options, store }).ticks(25);
  const restored = rig({ ...options, store, start: START + 25 * MINUTE });
  await restored.ticks(5);
  expect(restored.last().forecasts.demand.expected).toBeDefined();
  expect(restored.last().forecasts.demand).toEqual(unbroken.last().forecasts.demand);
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
