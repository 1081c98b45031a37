import { describe, expect, it } from 'vitest';
import { scenario } from './scenario.js';

const hourly = (options) => scenario({ step: '1h', ...options });
const valuesOf = ({ trace }) => [...trace.values];

describe('a scenario', () => {
  it('joins its parts, each from the level before it', () => {
    const told = hourly()
      .steady({ at: 10, for: '2h' })
      .ramp({ to: 40, over: '3h' })
      .spike({ to: 90, for: '1h' })
      .steady({ for: '1h' })
      .gap({ for: '2h' })
      .ramp({ to: 0, until: '11:00' });
    expect(valuesOf(told)).toEqual([10, 10, 20, 30, 40, 90, 40, NaN, NaN, 20, 0]);
    expect(told.trace).toMatchObject({ start: Date.parse('2026-01-05T00:00Z'), stepMs: 3_600_000 });
  });

  it('stays as it is when another is made from it', () => {
    const night = hourly().steady({ at: 1, for: '1h' });
    night.spike({ to: 9, for: '1h' }).noise({ percent: 50 }).asHistory();
    expect([valuesOf(night), night.historySteps]).toEqual([[1], 0]);
  });

  it('lasts until the next such time, which may be tomorrow', () => {
    const evening = hourly({ start: '2026-01-05T22:00' });
    expect(valuesOf(evening.steady({ at: 1, until: '24:00' }))).toHaveLength(2);
    expect(valuesOf(evening.steady({ at: 1, until: '06:00' }))).toHaveLength(8);
    expect(valuesOf(evening.steady({ at: 1, until: '22:00' }))).toHaveLength(24);
  });

  it('follows the wall clock on the day that it goes forward', () => {
    const berlin = hourly({ start: '2026-03-29', timezone: 'Europe/Berlin' });
    expect(berlin.trace.start).toBe(Date.parse('2026-03-28T23:00Z'));
    const day = valuesOf(berlin.daily({ low: 0, high: 8, peakAt: '14:00', until: '24:00' }));
    expect([day.length, day.indexOf(8)]).toEqual([23, 13]);
  });

  it('has its daily low half a day from its high', () => {
    const days = valuesOf(hourly().daily({ low: 10, high: 50, peakAt: '18:00', for: '2d' }));
    expect([days[6], days[18], days[30], days[42]]).toEqual([10, 50, 10, 50]);
    expect(days[12]).toBeCloseTo(30);
  });

  it('repeats, and goes on with another', () => {
    const pair = hourly().recorded([1, 2]);
    const told = pair
      .repeat({ times: 2 })
      .asHistory()
      .followedBy(hourly().recorded([7]));
    expect([valuesOf(told), told.historySteps]).toEqual([[1, 2, 1, 2, 7], 4]);
  });

  it('takes the clock of a recorded trace that comes first', () => {
    const trace = { start: 600_000, stepMs: 300_000, values: Float64Array.of(3, NaN, 5) };
    expect(scenario().recorded(trace).steady({ for: '5m' }).trace).toEqual({ ...trace, values: [3, NaN, 5, 5] });
  });

  it('has noise of the stated size, which its seed decides, and which leaves gaps and never goes below zero', () => {
    const level = scenario().steady({ at: 100, for: '3d' });
    const noisy = valuesOf(level.noise({ percent: 10 }));
    expect(Math.sqrt(noisy.reduce((sum, value) => sum + (value - 100) ** 2, 0) / noisy.length)).toBeCloseTo(10, 0);
    expect(valuesOf(level.noise({ percent: 10, seed: 1 }))).toEqual(noisy);
    expect(valuesOf(level.noise({ percent: 10, seed: 2 }))).not.toEqual(noisy);
    expect(Math.min(...valuesOf(level.noise({ percent: 300 })))).toBe(0);
    expect(valuesOf(level.gap({ for: '1m' }).noise({ percent: 10 })).at(-1)).toBeNaN();
  });

  const begun = scenario().steady({ at: 1, for: '1m' });
  it.each([
    [() => scenario({ start: 'Monday' }), /start.*must be a date or time/],
    [() => scenario({ timezone: 'Mars/Olympus' }), /timezone/],
    [() => scenario().steady({ for: '1h' }), /steady.at is required/],
    [() => begun.steady({ at: -1, for: '1h' }), /steady.at/],
    [() => begun.steady({}), /needs one of for and until/],
    [() => begun.steady({ for: '1h', until: '06:00' }), /needs one of for and until/],
    [() => begun.steady({ until: '6am' }), /a time of day, such as 06:00/],
    [() => begun.steady({ for: '90s' }), /whole number of steps/],
    [() => begun.spike({ too: 5, for: '1h' }), /too/],
    [() => begun.daily({ low: 5, high: 1, for: '1d' }), /high must be at least low/],
    [() => begun.recorded([1, -2]), /recorded\[1\] must be a number of 0 or more/],
    [() => begun.recorded([1, null]), /recorded\[1\]/],
    [() => begun.followedBy(hourly().recorded([1])), /needs a step of 1m, not 1h/],
    [() => begun.followedBy([1, 2]), /needs a scenario/],
    [() => begun.gap({ for: '3000d' }), /a scenario holds 1000000/],
    [() => begun.recorded([1, 2]).repeat({ times: 400_000 }), /a scenario holds 1000000/],
  ])('refuses bad arguments: %#', (tell, message) => expect(tell).toThrow(message));
});

it.each([
  ['2026-03-27', 5 * 24 - 1],
  ['2026-03-29', 5 * 24 - 1],
  ['2026-10-23', 5 * 24 + 1],
  ['2026-10-25', 5 * 24 + 1],
])('whole days from %s keep their times of day across daylight saving', (start, hours) => {
  const timeZone = 'Europe/Berlin';
  const day = hourly({ start, timezone: timeZone }).steady({ at: 1, until: '09:00' }).spike({ to: 9, for: '1h' });
  const whole = day.steady({ until: '24:00' });
  const { trace } = whole.repeat({ times: 4 }).followedBy(whole);
  const hourOf = (i) => new Date(trace.start + i * trace.stepMs).toLocaleTimeString('de', { timeZone });
  expect(trace.values.flatMap((value, i) => (value === 9 ? hourOf(i) : []))).toEqual(Array(5).fill('09:00:00'));
  expect(trace.values).toHaveLength(hours);
});
