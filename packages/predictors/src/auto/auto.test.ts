import { createHistory } from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { DAY, generate, smoothDaily, SPEC } from '../series.fixture.js';
import { auto } from './auto.js';

/** A predictor that gives these three quantiles at every horizon. */
const scripted = (name, quantilesAt) => ({
  name,
  create: (spec) => ({
    learn: () => [],
    forecast: (history) => ({ values: spec.horizonsMs.map(() => quantilesAt(history.last)) }),
  }),
});

function forecastEachStep(model, values, from = 0, to = values.length) {
  return Array.from({ length: to - from }, (_, i) => {
    const history = createHistory({ values, length: from + i + 1 });
    Array.from(model.learn(history));
    return model.forecast(history);
  });
}

const byName = (forecast) => Object.fromEntries(forecast.members.map((member) => [member.name, member]));

describe('auto', () => {
  // Normal, with a mean of 100 and a standard deviation of 10.
  const values = generate(4 * DAY, () => 100, 0.1);
  const right = scripted('right', () => [100, 116.4, 120.5]);

  it('moves its weight to the member that has been right, and reports the errors', () => {
    const model = auto({ members: [right, scripted('high', () => [150, 170, 180])] }).create(SPEC);
    const forecasts = forecastEachStep(model, values);
    expect(byName(forecasts[0]).high).toMatchObject({ weight: byName(forecasts[0]).right.weight, error: undefined });

    const members = byName(forecasts.at(-1));
    expect(members.right.weight).toBeGreaterThan(0.9);
    expect(members.right.weight + members.high.weight + members['last-value'].weight).toBeCloseTo(1);
    expect(members.right.error).toBeCloseTo(8, 0);
    expect(members.high.error).toBeCloseTo(50, 0);
    expect(forecasts.at(-1).values[0][0]).toBeCloseTo(100, -1);
  });

  it('keeps two members that err opposite ways', () => {
    const members = [scripted('low', () => [85, 100, 105]), scripted('high', () => [115, 130, 135])];
    const forecast = forecastEachStep(auto({ members }).create(SPEC), values).at(-1);
    expect(Math.min(byName(forecast).low.weight, byName(forecast).high.weight)).toBeGreaterThan(0.3);
  });

  it.each([
    ['narrow', [100, 109, 111]],
    ['wide', [100, 125, 131]],
  ])('corrects a band that is too %s', (_, quantiles) => {
    const forecasts = forecastEachStep(auto({ members: [scripted('off', () => quantiles)] }).create(SPEC), values);
    const covered = forecasts
      .slice(2 * DAY, -10)
      .filter(({ values: [[, upper]] }, i) => values[2 * DAY + i + 10] <= upper);
    expect(Math.abs(covered.length / (2 * DAY - 10) - 0.95)).toBeLessThan(0.015);
  });

  it('stays finite at the furthest quantile, beside a member that is always nearer', () => {
    const ahead = scripted('ahead', (step) => [step + 5, step + 5]);
    const model = auto({ members: [ahead] }).create({ ...SPEC, quantiles: [0.5, 0.9999] });
    const ramp = generate(2 * DAY, (t) => t);
    expect(forecastEachStep(model, ramp).every(({ values }) => values.flat().every(Number.isFinite))).toBe(true);
  });

  const boom = () => {
    throw new Error('boom');
  };
  function* forever() {
    for (;;) yield;
  }
  it.each([
    ['cannot be made', { name: 'bad', create: boom }, 'boom'],
    ['throws while learning', { name: 'bad', create: () => ({ learn: boom }) }, 'boom'],
    ['never stops learning', { name: 'bad', create: () => ({ learn: forever }) }, 'did not end'],
    ['throws in a forecast', scripted('bad', boom), 'boom'],
    ['forecasts NaN', scripted('bad', () => [100, NaN, 120]), 'values[0][1] of its forecast is NaN'],
  ])('goes on without a member that %s', (_, bad, problem) => {
    const forecast = forecastEachStep(auto({ members: [right, bad] }).create(SPEC), values, 0, 40).at(-1);
    expect(byName(forecast).bad).toMatchObject({
      status: 'failed',
      weight: 0,
      problem: expect.stringContaining(problem),
    });
    expect(forecast.values[0][0]).toBeCloseTo(100, -1);
  });

  it('takes a member back once it works again', () => {
    const flaky = scripted('flaky', (step) => (step >= 10 && step < 20 ? boom() : [100, 116, 120]));
    const forecasts = forecastEachStep(auto({ members: [flaky] }).create(SPEC), values, 0, 40);
    expect([9, 15, 39].map((step) => byName(forecasts[step]).flaky.status)).toEqual(['active', 'failed', 'active']);
  });

  it('goes on exactly from what it saved', () => {
    const daily = generate(2 * DAY + 300, smoothDaily, 0.05);
    const model = auto().create(SPEC);
    forecastEachStep(model, daily, 0, 2 * DAY + 100);
    const restored = auto().create(SPEC, structuredClone(model.save()));
    const unbroken = forecastEachStep(model, daily, 2 * DAY + 100);
    expect(unbroken.at(-1).members.map(({ status }) => status)).toEqual(Array(4).fill('active'));
    expect(forecastEachStep(restored, daily, 2 * DAY + 100)).toEqual(unbroken);
  });

  it('goes on all but exactly from a routine save, which is without the forecasts that await their score', () => {
    const daily = generate(DAY + 200, smoothDaily, 0.05);
    const model = auto().create(SPEC);
    forecastEachStep(model, daily, 0, DAY + 100);
    const saved = structuredClone(model.save('routine'));
    expect(saved.blends.map(({ pending }) => pending)).toEqual([undefined, undefined]);
    const [unbroken, restored] = [model, auto().create(SPEC, saved)].map((one) =>
      forecastEachStep(one, daily, DAY + 100).flatMap(({ values }) => values.flat()),
    );
    expect(Math.max(...restored.map((value, i) => Math.abs(value / unbroken[i] - 1)))).toBeLessThan(0.02);
  });

  it('names a bad option', () => {
    expect(() => auto({ model: 'x' })).toThrow('model is not an option');
    expect(() => auto({ members: [auto] })).toThrow('members must be a list of predictors');
  });
});
