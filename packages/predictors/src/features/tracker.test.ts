import { createHistory, DAY_MS, MINUTE_MS } from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { DAY, generate, smoothDaily, SPEC } from '../series.fixture.js';
import { createDayLags } from './day-lags.js';
import { Feature, Seasonal } from './layout.js';
import { Tracker } from './tracker.js';

function describeEnd(values, length = values.length) {
  const tracker = new Tracker(SPEC, 0);
  const history = createHistory({ values });
  tracker.advance(history, length - 1);
  return tracker.describe(history, 0).slice();
}

describe('Tracker', () => {
  const values = generate(3 * DAY, smoothDaily, 0.05);

  it('reads nothing past the step that it is at', () => {
    expect(describeEnd(values, 2 * DAY)).toEqual(describeEnd(values.slice(0, 2 * DAY)));
  });

  it('takes back the newest value when a later sample replaces it', () => {
    const tracker = new Tracker(SPEC, 0);
    const [before, after] = [createHistory({ values: values.with(-1, 900) }), createHistory({ values })];
    tracker.advance(before, values.length - 1);
    tracker.describe(before, 0);
    tracker.advance(after, values.length - 1);
    expect(tracker.describe(after, 0)).toEqual(describeEnd(values));
  });

  it('stays finite through gaps', () => {
    const gappy = values.map((value, t) => (t % 500 < 200 || t > 3 * DAY - 20 ? NaN : value));
    expect([...describeEnd(gappy)].every(Number.isFinite)).toBe(true);
  });

  it.each([
    ['yesterday alone', [14], 0, 0],
    ['two days of the week', [12, 14], 20, 0],
    ['last week alone', [8], 0, 0],
    ['the last two weeks', [1, 8], 0, 20],
  ])('weighs a spike on %s', (_, days, yesterday, lastWeek) => {
    const spiky = generate(16 * DAY, (t) => (days.includes(Math.floor(t / DAY)) && t % DAY >= 600 ? 900 : 100));
    const features = describeEnd(spiky, 15 * DAY + 596);
    expect(features[Feature.narrow + Seasonal.yesterdayRise]).toBeCloseTo(yesterday, 0);
    expect(features[Feature.narrow + Seasonal.lastWeekRise]).toBeCloseTo(lastWeek, 0);
  });
});

describe('createDayLags', () => {
  it('counts a day of 23 hours when the clocks go forward', () => {
    const lags = createDayLags({ stepMs: MINUTE_MS, timezone: 'Europe/Berlin' });
    const monday = Date.parse('2026-03-30T07:00Z');
    expect([...lags(monday / MINUTE_MS).slice(0, 3)]).toEqual([DAY, 2 * DAY - 60, 3 * DAY - 60]);
    expect(lags((monday + 20 * DAY_MS) / MINUTE_MS).at(-1)).toBe(14 * DAY);
  });
});
