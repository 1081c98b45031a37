import { createHistory, MINUTE_MS } from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { DAY, dailySpike, forecastAfter, generate, SPEC } from '../series.fixture.js';
import { quantileRegression } from './quantile-regression.js';

describe('quantileRegression', () => {
  const values = generate(8 * DAY, dailySpike(7), 0.02);

  it('warms up for two days', () => {
    expect(forecastAfter(quantileRegression(), values, 2 * DAY - 10)).toHaveProperty('warmingUp');
    expect(forecastAfter(quantileRegression(), values, 2 * DAY + 10)).toHaveProperty('values');
  });

  it.each([3, 7])('foresees a daily spike from %i days, at its true height', (days) => {
    const [tenMinutes, halfAnHour] = forecastAfter(quantileRegression(), values, days * DAY + 360 - 24).values;
    expect(tenMinutes[0]).toBeGreaterThan(90);
    expect(tenMinutes[0]).toBeLessThan(110);
    expect(halfAnHour[0]).toBeGreaterThan(630);
    expect(halfAnHour[0]).toBeLessThan(770);
  });

  it('fits each quantile: they cover their share of new values', () => {
    const noisy = generate(8 * DAY, () => 100, 0.1);
    const [median, upper] = forecastAfter(quantileRegression(), noisy, noisy.length).values[0];
    expect(median).toBeCloseTo(100, -1);
    expect(upper).toBeCloseTo(100 + 1.645 * 10, -1);
  });

  it('goes on from what it saved, without fitting again', () => {
    const history = createHistory({ values, stepMs: MINUTE_MS, length: 3 * DAY });
    const model = quantileRegression().create(SPEC);
    const slices = [...model.learn(history)].length;
    const restored = quantileRegression().create(SPEC, structuredClone(model.save()));
    expect([...restored.learn(history)].length).toBeLessThan(slices / 2);
    expect(restored.forecast(history)).toEqual(model.forecast(history));
  });

  it.each([0, 90])('puts off each fit by a stagger of %i minutes', (minutes) => {
    const model = quantileRegression().create({ ...SPEC, staggerMs: minutes * MINUTE_MS });
    Array.from(model.learn(createHistory({ values, length: 2 * DAY })));
    const fittedAt = [];
    for (let step = 2 * DAY; step < 4 * DAY; step++) {
      if ([...model.learn(createHistory({ values, length: step + 1 }))].length > 0) fittedAt.push(step);
    }
    expect(fittedAt).toEqual([2 * DAY + minutes, 3 * DAY + 2 * minutes]);
  });

  it('does not forecast zero from a saved fit when the history is all gaps', () => {
    const model = quantileRegression().create(SPEC);
    Array.from(model.learn(createHistory({ values, length: 3 * DAY })));
    const restored = quantileRegression().create(SPEC, structuredClone(model.save()));
    const history = createHistory({ values: [NaN, NaN], start: 40 * DAY * MINUTE_MS });
    Array.from(restored.learn(history));
    expect(restored.forecast(history)).toHaveProperty('warmingUp');
  });

  it('says what it lacks when four weeks hold too few values', () => {
    const stepMs = 360 * MINUTE_MS;
    const spec = { ...SPEC, stepMs, horizonsMs: [stepMs] };
    expect(forecastAfter(quantileRegression(), values, 112, { spec }).warmingUp).toContain('240 pairs of values');
  });

  it.each([0, 42])('forecasts a constant %i as it is', (constant) => {
    const { values: forecast } = forecastAfter(quantileRegression(), new Array(3 * DAY).fill(constant), 3 * DAY);
    for (const value of forecast.flat()) expect(value).toBeCloseTo(constant, 3);
  });
});
