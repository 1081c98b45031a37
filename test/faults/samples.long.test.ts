import * as core from '@prescale/core';
import { beforeAll, describe, expect, it } from 'vitest';
import { MINUTE, rig } from '../../packages/core/src/rig.fixture.js';
import { DAY, during, HOUR, LEAD, noise, playWave, wave } from './wave.fixture.js';

const NOON = 12 * HOUR;
/** Whether a minute lies between two times of its day. */
const isDaily = (minute, from, to) => (minute + 99 * DAY - from) % DAY < to - from;
const play = (options) => playWave(core, { from: 10 * HOUR, to: 2 * DAY, ...options });
const isWeekday = (minute) => Math.floor(minute / DAY + 17) % 7 < 5;
const office = (minute) => noise(minute) * (isWeekday(minute) && isDaily(minute, 9 * HOUR, 17 * HOUR) ? 200 : 20);
let clean;
beforeAll(async () => void (clean = await play({ to: 3 * DAY })));

/** The most by which any hour's cost differs from the clean run's, as a share. */
function distortion(played, from, to = 2 * DAY) {
  const hours = Array.from({ length: Math.floor((to - from) / HOUR) }, (_, i) => from + i * HOUR);
  return Math.max(...hours.map((at) => Math.abs(played.cost(at, at + HOUR) / clean.cost(at, at + HOUR) - 1)));
}

it('doubts nothing in a clean wave', () => {
  expect(clean.warnings).toEqual([]);
});

describe('a wild value', () => {
  it.each([1e12 / 95, 100, 3])('of %d times the demand costs nothing, and is reported', async (factor) => {
    const played = await play({ faultAt: during(NOON, 1, { factor }) });
    expect(Math.abs(played.cost() - clean.cost(10 * HOUR, 2 * DAY))).toBeLessThan(0.01 * clean.cost(DAY, 2 * DAY));
    expect(played.warnings).toEqual(['signal-wild']);
  });

  it.each([1e12 / 95, 100])('of %d times, in the loaded history, has no effect', async (factor) => {
    const played = await play({ faultAt: during(NOON - 2 * DAY, 1, { factor }) });
    expect(played.cost()).toBeCloseTo(clean.cost(10 * HOUR, 2 * DAY), -0.5);
    expect(distortion(played, 10 * HOUR)).toBeLessThan(0.05);
  });

  it('that lasts an hour is followed, and is over when it is over', async () => {
    const played = await play({ to: 3 * DAY, faultAt: during(NOON, HOUR, { factor: 1000 }) });
    expect(played.at(NOON + 30).requested).toBe(200);
    expect(distortion(played, NOON + HOUR + 2 * LEAD, 3 * DAY)).toBeLessThan(0.1);
  });

  it('that comes every twenty minutes for an afternoon is not taken for a habit', async () => {
    const faultAt = (minute) => (minute >= 11 * HOUR && minute < 16 * HOUR && minute % 20 === 0 ? { factor: 10 } : {});
    expect(distortion(await play({ to: DAY, faultAt }), 10 * HOUR, DAY)).toBeLessThan(0.05);
  });

  it("does not reach a user's own predictor", async () => {
    let highest = 0;
    const forecast = ({ at, first, last }) => {
      for (let step = Math.max(first, last - 3 * DAY); step <= last; step++) highest = Math.max(highest, at(step) || 0);
      return { warmingUp: 'it only looks' };
    };
    const predictor = { name: 'naive', create: () => ({ learn: () => [], forecast }) };
    const faultAt = (minute) => ([NOON - DAY, NOON].includes(minute) ? { factor: 1e9 } : {});
    await play({ to: NOON + HOUR, predictor, faultAt });
    expect(highest).toBeCloseTo(100, -1);
  });
});

it('flags a true sixfold surge within three minutes, and follows it at the burst rate', async () => {
  const played = await play({ to: NOON + HOUR, faultAt: during(NOON, HOUR, { factor: 6 }) });
  expect(played.said('burst-started').map(({ minute }) => minute - NOON)).toEqual([2]);
  expect(played.at(NOON + 2).requested - played.at(NOON + 1).requested).toBe(60);
  expect(played.at(NOON + 5).requested).toBeGreaterThanOrEqual(190);
});

it('learns a surge that comes again at the same time, and is ready for the next', async () => {
  const demand = (minute) => wave(minute) * (minute >= -2 * DAY && isDaily(minute, NOON, NOON + HOUR) ? 3 : 1);
  const played = await play({ demand, to: 3 * DAY });
  expect(played.at(2 * DAY + NOON).ready * 4).toBeGreaterThan(demand(2 * DAY + NOON));
  expect(played.warnings).not.toContain('signal-wild');
});

it.each([1000, 1 / 1000])('is as usual within three hours of a change from %d times the unit', async (factor) => {
  const played = await play({ faultAt: (minute) => (minute < NOON ? { factor } : {}) });
  for (const from of [NOON + 3 * HOUR, DAY]) {
    expect(played.cost(from, from + 3 * HOUR) / clean.cost(from, from + 3 * HOUR)).toBeCloseTo(1, 0.7);
  }
  expect(played.cost(DAY) / clean.cost(DAY, 2 * DAY)).toBeCloseTo(1, 0.7);
  expect(played.warnings).toContain('signal-rescaled');
  const { values } = core.observedDemands(played.files.get('llama')).demand;
  expect(values[0] / (wave(10 * HOUR - 10 * DAY) * factor)).toBeCloseTo(1);
});

describe('a collapse', () => {
  it('to a false zero for an hour is reported, and leaves no minute short', async () => {
    const played = await play({ faultAt: during(NOON, HOUR, { factor: 0 }) });
    expect([played.shortMinutes(NOON), played.warnings]).toEqual([0, ['signal-collapsed']]);
    expect(distortion(played, NOON + HOUR + 3 * LEAD)).toBeLessThan(0.1);
  });

  it.each([9 * HOUR, 9 * HOUR + 30, NOON])('at minute %i of a working day is told from a weekend', async (at) => {
    const played = await play({
      from: 8 * HOUR,
      to: 18 * HOUR,
      demand: office,
      faultAt: during(at, HOUR, { factor: 0 }),
    });
    expect([played.shortMinutes(at), played.warnings[0]]).toEqual([0, 'signal-collapsed']);
  });

  it.each([0, 2])('that is true reaches a minimum of %i, and stays there', async (minReplicas) => {
    const played = await play({ to: 4 * DAY, minReplicas, faultAt: during(NOON, Infinity, { factor: 0 }) });
    expect(new Set(played.between(NOON + 3 * HOUR).map(({ requested }) => requested))).toEqual(new Set([minReplicas]));
  });
});

describe('a partial reading', () => {
  const partial = 'three of four scrapes fail';

  it('never lowers the count, and is not learned', async () => {
    const played = await play({ faultAt: during(NOON, 3 * HOUR, { factor: 0.5, partial }) });
    const counts = played.between(NOON - 1, NOON + 3 * HOUR).map(({ requested }) => requested);
    expect(Math.min(...counts)).toBe(counts[0]);
    expect(played.warnings).toEqual(['signal-partial']);
    const { values } = core.observedDemands(played.files.get('llama')).demand;
    expect(values.filter(Number.isNaN)).toHaveLength(3 * HOUR);
  });

  it('can raise it', async () => {
    const played = await play({ to: NOON + HOUR, faultAt: during(NOON, HOUR, { factor: 1.8, partial }) });
    expect(played.at(NOON + 5).requested * 4 * 0.7).toBeGreaterThan(1.7 * 95);
  });
});

it.each([0, 10])('names a counter with %i days of history, and holds', async (days) => {
  const demand = (minute) => 1e6 + 40 * 60 * (minute + 10 * DAY);
  const played = await play({ to: NOON + 3 * HOUR, demand, days, replicas: 10 });
  expect(new Set(played.between(10 * HOUR).map(({ requested }) => requested))).toEqual(new Set([10]));
  expect(played.said('signal-counter')).toMatchObject([{ level: 'error', message: expect.stringContaining('rate(') }]);
});

describe('a counter', () => {
  it('that takes the place of a good demand is named before it is followed', async () => {
    const played = await play({
      to: 18 * HOUR,
      demand: (minute) => (minute < NOON ? wave(minute) : 1e6 + 2400 * minute),
    });
    expect(played.said('signal-counter')[0].minute).toBe(NOON + 2);
    expect(Math.max(...played.between(NOON).map(({ requested }) => requested))).toBeLessThan(40);
  });

  it('that starts from zero keeps none of the replicas that were ordered for it', async () => {
    const played = await play({ from: 0, to: 4 * HOUR, days: 0, replicas: 3, demand: (minute) => 120 * (minute + 1) });
    expect(played.at(4 * HOUR - 1).decision).toMatchObject({ desired: 3 });
  });

  it('is named though its pods keep restarting', async () => {
    const demand = (minute) =>
      [0, 1, 2, 3, 4].reduce((sum, pod) => sum + 480 * ((minute + 99 * DAY + 15 * pod) % 75), 0);
    expect((await play({ to: NOON, days: 3, replicas: 10, demand })).warnings).toEqual(['signal-counter']);
  });

  it('is not what a steep and steady rise is taken for', async () => {
    const played = await play({ to: NOON, demand: (minute) => 20 + (minute >= 11 * HOUR ? 3000 + minute : 0) });
    expect([played.at(11 * HOUR + 6).requested, played.said('signal-counter')]).toEqual([200, []]);
  });
});

describe('a replica that was woken for two minutes of work', () => {
  const brief = { from: 0, to: 12 * HOUR, days: 0, demand: (minute) => (minute % 45 < 2 ? 2 : 0) };
  const slow = { ...brief, minReplicas: 0, replicas: 0, bootMinutes: 25 };

  it.each(['10m', 'auto'])('finishes a boot of 25 minutes and serves, with a lead of %s', async (lead) => {
    const played = await play({ ...slow, lead });
    expect(played.at(25).ready).toBe(1);
    expect(played.shortMinutes(25)).toBe(0);
  });

  it('teaches the lead', async () => {
    const played = await play({ ...slow, lead: 'auto' });
    expect(played.at(12 * HOUR - 1).decision.leadMs / 60_000).toBeCloseTo(25, -0.7);
  });
});

it('stays at zero once sporadic traffic has ended', async () => {
  const demand = (minute) => (minute < 0 && isDaily(minute, 9 * HOUR, 17 * HOUR) ? 20 : 0);
  const played = await play({ from: 0, to: 5 * DAY, demand, minReplicas: 0 });
  expect(played.cost(2 * DAY)).toBe(0);
});

it('meets a weekday rise after a start on Sunday, as a loop that lived through the week does', async () => {
  const [SUNDAY, MONDAY] = [3 * DAY, 4 * DAY];
  const to = MONDAY + 10 * HOUR;
  const lived = await play({ from: SUNDAY - 7 * DAY, to, days: 0, demand: office });
  const started = await play({ from: SUNDAY, to, days: 7, demand: office });
  expect(started.at(MONDAY + 9 * HOUR).ready).toBeGreaterThanOrEqual(50);
  expect(started.cost(MONDAY) / lived.cost(MONDAY)).toBeCloseTo(1, 1);
});

it('confirms no burst from one sample that is read twice', async () => {
  let sample;
  const { ticks, clock, said } = rig({
    demand: { kind: 'arrivals', read: async ({ now }) => sample ?? { time: now, value: 100 } },
  });
  await ticks(120);
  sample = { time: clock.now(), value: 600 };
  await ticks(5, 1);
  expect(said('burst-started')).toEqual([]);
  sample = { time: sample.time + MINUTE, value: 600 };
  clock.set(sample.time);
  await ticks(1);
  expect(said('burst-started')).toHaveLength(1);
});
