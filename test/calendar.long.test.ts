import { DAY_MS, HOUR_MS, localTime, MINUTE_MS } from '@prescale/core';
import { simulate, createRandom } from '@prescale/core/simulate';
import { auto, holtWinters } from '@prescale/predictors';
import { describe, expect, it } from 'vitest';

const STEP_MS = 5 * MINUTE_MS;
const MONDAY = Date.UTC(2026, 0, 5);
const on = (day, hour = 0) => MONDAY + day * DAY_MS + hour * HOUR_MS;
const iso = (time) => new Date(time).toISOString();
const hourOf = (time) => (time % DAY_MS) / HOUR_MS;
const within = (value, from, to) => value >= from && value < to;
/** From 60 at midnight to 140 at noon. */
const wave = (time) => 100 - 40 * Math.cos((hourOf(time) / 12) * Math.PI);

/** Runs `auto` over `demand(time)` with 2% noise. One replica serves 10, and 7 at the default target. */
async function run(demand, until, { start = MONDAY, ...options } = {}) {
  const { normal } = createRandom(1);
  const length = (until - start) / STEP_MS;
  const values = Array.from({ length }, (_, step) => demand(start + step * STEP_MS) * (1 + 0.02 * normal()));
  const trace = { start, stepMs: STEP_MS, values };
  const { prescale } = await simulate({ trace, capacityPerReplica: 10, predictor: auto(), ...options });
  const slice = (series, from, to = from + STEP_MS) => [
    ...series.slice((from - start) / STEP_MS, (to - start) / STEP_MS),
  ];
  return {
    fewestReady: (from, to) => Math.min(...slice(prescale.ready, from, to)),
    mostDesired: (from, to) => Math.max(...slice(prescale.desired, from, to)),
    bursts: (from, to) => slice(prescale.burst, from, to).filter(Boolean).length,
    shortSteps: (from, to) =>
      slice(
        values.map((value, t) => value > 10 * prescale.ready[t]),
        from,
        to,
      ).filter(Boolean).length,
    /** The forecasts made one lead earlier, against `demand`. */
    error(from, to) {
      const forecasts = slice(prescale.forecast, from - 2 * STEP_MS, to - 2 * STEP_MS);
      return (
        forecasts.reduce((sum, it, i) => sum + Math.abs(it / demand(from + i * STEP_MS) - 1), 0) / forecasts.length
      );
    },
  };
}

describe.each([
  ['one-off', { start: iso(on(3, 14)) }, [3]],
  ['daily', { cron: '0 14 * * *' }, [0, 1, 2, 3, 4]],
])('a %s event', (_, when, days) => {
  const events = (effect) => [{ name: 'launch', ...when, duration: '2h', ...effect }];
  const times = (factor) => (time) =>
    wave(time) * (days.some((day) => within(time, on(day, 14), on(day, 16))) ? factor : 1);

  it('has its minReplicas ready from start to end, and not for long around it', async () => {
    const { fewestReady, mostDesired } = await run(wave, on(5), { events: events({ minReplicas: 250 }) });
    for (const day of days) {
      expect(fewestReady(on(day, 14), on(day, 16))).toBe(250);
      expect(mostDesired(on(day), on(day, 13.5))).toBeLessThan(30);
      expect(mostDesired(on(day, 16.25), on(day + 1))).toBeLessThan(30);
    }
  });

  it('has its multiple served from the start, once, and without a burst', async () => {
    const { shortSteps, mostDesired, bursts } = await run(times(4), on(5), { events: events({ multiplier: 4 }) });
    for (const day of days) {
      expect(shortSteps(on(day, 14), on(day, 17))).toBe(0);
      expect(bursts(on(day, 14), on(day, 17))).toBe(0);
      // Four times 135 needs 77 at the target.
      expect(mostDesired(on(day), on(day + 1))).toBeLessThan(95);
    }
    const undeclared = await run(times(4), on(days[0] + 1));
    expect(undeclared.shortSteps(on(days[0], 14), on(days[0], 17))).toBeGreaterThan(0);
  });

  it('is followed down when its multiple does not come, and the demand after it is served', async () => {
    const { mostDesired, shortSteps } = await run(wave, on(4), { events: events({ multiplier: 4 }) });
    expect(mostDesired(on(3, 15), on(3, 16))).toBeLessThan(35);
    expect(shortSteps(on(3, 14), on(4))).toBe(0);
  });

  it('that is an ignored outage costs little, and has capacity back when it ends', async () => {
    const { mostDesired, shortSteps } = await run(times(0), on(5), { events: events({ ignore: true }) });
    for (const day of days) {
      expect(mostDesired(on(day, 14.5), on(day, 15.5))).toBeLessThan(4);
      expect(shortSteps(on(day, 16), on(day + 1))).toBe(0);
    }
  });
});

it('serves a sale of several days, and learns its rush hour only if it is not ignored', async () => {
  const demand = (time) => wave(time) * (within(time, on(7), on(12)) && within(hourOf(time), 14, 16) ? 4 : 1);
  const events = [{ name: 'sale', start: iso(on(7)), end: iso(on(12)), ignore: true }];
  const [ignored, learned] = [await run(demand, on(13), { events }), await run(demand, on(13))];
  expect(ignored.shortSteps(on(11, 14.25), on(13))).toBe(0);
  expect(ignored.mostDesired(on(12, 13), on(12, 16))).toBeLessThan(26);
  expect(learned.mostDesired(on(12, 13), on(12, 16))).toBeGreaterThan(35);
  expect(ignored.error(on(12, 1), on(13))).toBeLessThan(0.05);
});

describe('after an ignored outage that began in the night', () => {
  const usual = (time) => (within(hourOf(time), 8, 18) ? 200 : 20);
  const events = [{ name: 'outage', start: iso(on(8, 3)), end: iso(on(8, 11)), ignore: true }];
  const demand = (time) => (within(time, on(8, 3), on(8, 11)) ? 0 : usual(time));
  const hasTheMorningBack = (predictor) => async () => {
    expect((await run(demand, on(9), { events, predictor })).shortSteps(on(8, 11), on(9))).toBe(0);
  };

  it('holtWinters has the morning back', hasTheMorningBack(holtWinters()));
  it('auto has the morning back', hasTheMorningBack(auto()));
});

describe('a rise at 09:00 in Berlin on weekdays', () => {
  const timezone = 'Europe/Berlin';
  function office(time) {
    const reading = localTime(timezone).wallClock(time);
    return within(new Date(reading).getUTCDay(), 1, 6) && within(hourOf(reading), 9, 17) ? 200 : 20;
  }
  const [SPRING, AUTUMN] = [Date.parse('2026-03-30T07:00Z'), Date.parse('2026-10-26T08:00Z')];
  const upTo = (nine, options) => run(office, nine + 2 * HOUR_MS, { start: nine - 22 * DAY_MS, ...options });

  it.each([
    ['forward', SPRING],
    ['back', AUTUMN],
  ])('is ready, and no hour early, on the Monday after the clock goes %s', async (_, nine) => {
    const { fewestReady, mostDesired } = await upTo(nine, { timezone });
    expect(fewestReady(nine, nine + 2 * HOUR_MS)).toBeGreaterThanOrEqual(20);
    expect(mostDesired(nine - 6 * HOUR_MS, nine - HOUR_MS / 2)).toBeLessThan(10);
  });

  it('is late in spring and early in autumn by the clock of UTC', async () => {
    expect((await upTo(SPRING)).fewestReady(SPRING)).toBeLessThan(10);
    expect((await upTo(AUTUMN)).mostDesired(AUTUMN - 6 * HOUR_MS, AUTUMN - HOUR_MS / 2)).toBeGreaterThanOrEqual(10);
  });

  it.each([SPRING, AUTUMN])('declared by cron, is ready on Friday and Monday and not in between', async (nine) => {
    const events = [{ name: 'office', cron: '0 9 * * mon-fri', duration: '8h', minReplicas: 60 }];
    const { wallClock, timeOf } = localTime(timezone);
    const friday = timeOf(wallClock(nine) - 3 * DAY_MS);
    const { fewestReady, mostDesired } = await upTo(nine, { timezone, events, start: friday - HOUR_MS });
    expect([fewestReady(friday), fewestReady(nine)]).toEqual([60, 60]);
    expect(mostDesired(friday + 9 * HOUR_MS, nine - HOUR_MS / 2)).toBeLessThan(60);
  });
});

describe('a spike from 50 to 500 for 20 minutes at 14:00', () => {
  const spiking = (isDay) => (time) =>
    isDay(Math.floor((time - MONDAY) / DAY_MS)) && within(time % DAY_MS, 14 * HOUR_MS, 14 * HOUR_MS + 20 * MINUTE_MS)
      ? 500
      : 50;

  it('that comes once is met that day, and planned neither for the next day nor for the next week', async () => {
    const { mostDesired } = await run(
      spiking((day) => day === 14),
      on(22),
    );
    expect(mostDesired(on(14, 14), on(14, 14.25))).toBeGreaterThanOrEqual(50);
    // 50 needs 8 at the target.
    expect(mostDesired(on(15, 13), on(15, 15))).toBeLessThanOrEqual(10);
    expect(mostDesired(on(21, 13), on(21, 15))).toBeLessThanOrEqual(10);
  });

  it('that comes daily is learned', async () => {
    const { shortSteps, mostDesired } = await run(
      spiking(() => true),
      on(14),
    );
    expect(shortSteps(on(10), on(14))).toBe(0);
    expect(mostDesired(on(13), on(13, 13))).toBeLessThanOrEqual(10);
  });
});
