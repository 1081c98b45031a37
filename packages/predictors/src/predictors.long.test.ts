import { MINUTE_MS } from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { auto, biLstm, holtWinters, lastValue, quantileRegression, seasonalNaive } from './index.js';
import { DAY, dailySpike, forecastAfter, generate, smoothDaily, SPEC } from './series.fixture.js';

const ALL = [lastValue(), seasonalNaive(), holtWinters(), quantileRegression(), biLstm(), auto()];
const byName = (predictors) => predictors.map((predictor) => [predictor.name, predictor]);

describe.each(byName(ALL))('%s', (_, predictor) => {
  const daily = generate(3 * DAY, smoothDaily, 0.05);

  it('gives a median near the truth, and quantiles above it', () => {
    const [median, upper, far] = forecastAfter(predictor, daily, daily.length).values[0];
    expect(median / smoothDaily(daily.length + 9)).toBeGreaterThan(0.85);
    expect(median / smoothDaily(daily.length + 9)).toBeLessThan(1.15);
    expect(upper / median).toBeGreaterThan(1.03);
    expect(far).toBeGreaterThan(upper);
    expect(far / median).toBeLessThan(1.3);
  });

  it.each([1e-6, 1e9])('does not depend on the unit, times %d', (factor) => {
    const plain = forecastAfter(predictor, daily, daily.length).values.flat();
    const scaled = daily.map((value) => value * factor);
    forecastAfter(predictor, scaled, scaled.length)
      .values.flat()
      .forEach((value, i) => expect(value / factor / plain[i]).toBeCloseTo(1, 2));
  });

  it.each([
    ['nothing but zeros', () => 0],
    ['a constant', () => 5],
    ['one value among zeros', (t) => (t === 3 * DAY - 3 ? 1e9 : 0)],
    ['long silence after one value', (t) => (t === 0 ? 1 : 0)],
    ['gaps, up to the present', (t) => (t % 97 < 9 || t > 3 * DAY - 9 ? NaN : 50)],
    ['a jump of a millionfold', (t) => (t > 3 * DAY - 20 ? 1e6 : 1)],
  ])('stays finite and in order on %s', (_, demandAt) => {
    const values = Float64Array.from({ length: 3 * DAY }, (_, t) => demandAt(t));
    for (const row of forecastAfter(predictor, values, values.length).values) {
      expect(row.every((value) => value >= 0 && value < Infinity)).toBe(true);
      expect(row).toEqual(row.toSorted((a, b) => a - b));
    }
  });

  it.each([7, 60, 1440])('takes steps of %i minutes, and any quantiles', (minutes) => {
    const stepMs = minutes * MINUTE_MS;
    const spec = { ...SPEC, stepMs, horizonsMs: [stepMs, 2 * stepMs], quantiles: [0.5, 0.7, 0.999] };
    const values = generate(700, () => 100, 0.05);
    const [median, middle, far] = forecastAfter(predictor, values, values.length, { spec }).values[1];
    expect(Math.abs(median - 100)).toBeLessThan(15);
    expect(far).toBeGreaterThan(middle);
  });

  it('is warming up with no values', () => {
    expect(forecastAfter(predictor, [], 0)).toHaveProperty('warmingUp');
    expect(forecastAfter(predictor, [NaN, NaN], 2)).toHaveProperty('warmingUp');
  });
});

describe.each(byName(ALL.slice(1)))('%s', (_, predictor) => {
  it('follows the wall clock into summer time', () => {
    // Berlin is an hour ahead of UTC until 29 March, and two from then on.
    const start = Date.parse('2026-03-22T00:00Z');
    const values = generate(8 * DAY, (t) => dailySpike(3)(t + (t > 7 * DAY + 60 ? 120 : 60)), 0.02);
    const halfAnHourOn = (timezone) =>
      forecastAfter(predictor, values, 7 * DAY + 230, { start, spec: { ...SPEC, timezone } }).values[1][0];
    expect(halfAnHourOn('Europe/Berlin')).toBeGreaterThan(230);
    expect(halfAnHourOn('UTC')).toBeLessThan(130);
  });
});

describe.each(byName([biLstm(), quantileRegression()]))('%s', (_, predictor) => {
  const onDays = (isDue) => generate(15 * DAY, (t) => (isDue(Math.floor(t / DAY)) ? dailySpike(3)(t) : 100), 0.03);
  const spikeOnDay14 = (values) => forecastAfter(predictor, values, 14 * DAY + 345).values[1][0];

  it('expects a weekday spike in full after the weekend', () => {
    expect(spikeOnDay14(onDays((day) => day % 7 < 5))).toBeGreaterThan(270);
  });

  it('expects a weekly spike once it has come twice', () => {
    expect(spikeOnDay14(onDays((day) => day % 7 === 0))).toBeGreaterThan(270);
    expect(spikeOnDay14(onDays((day) => day === 7))).toBeLessThan(115);
  });
});

describe('seasonalNaive', () => {
  const ramp = Float64Array.from({ length: 8 * DAY }, (_, t) => t);

  it.each([
    ['day', DAY],
    ['week', 7 * DAY],
  ])('repeats the %s before', (period, lag) => {
    expect(forecastAfter(seasonalNaive({ period }), ramp, 8 * DAY).values[0][0]).toBeCloseTo(8 * DAY + 9 - lag, 1);
    expect(forecastAfter(seasonalNaive({ period }), ramp, lag - 20)).toHaveProperty('warmingUp');
  });
});

describe('holtWinters', () => {
  it('carries a trend on', () => {
    const rising = generate(600, (t) => 100 + t);
    expect(forecastAfter(holtWinters(), rising, 600).values[0][0]).toBeGreaterThan(703);
  });
});

describe('biLstm', () => {
  it('forecasts from the fifth value', () => {
    const values = generate(5, () => 100, 0.05);
    expect(forecastAfter(biLstm(), values, 4)).toHaveProperty('warmingUp');
    expect(forecastAfter(biLstm(), values, 5).values[0][0]).toBeCloseTo(100, -1.4);
  });
});
