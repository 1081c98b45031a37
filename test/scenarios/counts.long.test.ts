import { expect, it } from 'vitest';
import { DAY, field, MINUTE, moves, NO_HEADROOM, signal, signalWithPast, START } from './field.fixture.js';

it('scenario 9: replicas that are booting count, so there is no cascade', async () => {
  const steady = field({ replicas: 2, demand: signal(() => 40) });
  expect(moves(await steady.run(20))).toEqual([4]);
  const rising = field({ replicas: 2, demand: signal((minute) => (minute < 2 ? 40 : 60)), ...NO_HEADROOM });
  expect(moves(await rising.run(20))).toEqual([4, 6]);
});

it.each([
  [21, 0.7, 30],
  [50 * 1.1, 1, 55],
  [21.01, 0.7, 31],
])('scenario 13: a demand of %d at %d a replica needs %i', async (value, capacityPerReplica, count) => {
  const { run } = field({
    replicas: 25,
    demand: signal(() => value),
    capacityPerReplica,
    targetUtilization: 1,
    maxReplicas: 99,
  });
  expect((await run(15)).at(-1)).toBe(count);
});

it('scenario 15: a restart holds for a whole window, and may scale up', async () => {
  const low = field({ replicas: 7, demand: signal(() => 5) });
  expect(await low.run(6)).toEqual([...Array(10).fill(7), 1, 1]);
  const high = field({ replicas: 7, demand: signal((minute) => (minute < 1 ? 5 : 120)) });
  expect((await high.run(3)).at(-1)).toBeGreaterThanOrEqual(12);
});

it('scenario 16: the end of a burst cancels nothing that is still needed', async () => {
  const { run, said } = field({ replicas: 4, demand: signal((minute) => (minute < 120 ? 40 : 400)) });
  const counts = (await run(240)).slice(2 * 122);
  expect(Math.min(...counts)).toBeGreaterThanOrEqual(40);
  expect(said('burst-ended')).toHaveLength(1);
});

const berlin = new Intl.DateTimeFormat('en-GB', { timeZone: 'Europe/Berlin', weekday: 'short', hour: 'numeric' });
const hours = new Map();
function officeHours(time) {
  const hour = Math.floor(time / (60 * MINUTE));
  if (!hours.has(hour)) hours.set(hour, /^(Mon|Tue|Wed|Thu|Fri)\D+(09|1[0-6])$/.test(berlin.format(time)));
  return hours.get(hour) ? 200 : 20;
}

it.each([
  ['spring', Date.UTC(2026, 2, 30, 7)],
  ['autumn', Date.UTC(2026, 9, 26, 8)],
])('scenario 17: capacity is ready by nine in Berlin after the clocks change in %s', async (_, nine) => {
  const start = nine - 7.5 * DAY;
  const { run, ready } = field({
    replicas: 2,
    start,
    demand: signalWithPast(20, officeHours),
    timezone: 'Europe/Berlin',
  });
  await run(6 * 1440);
  const night = await run(1.5 * 1440);
  expect(ready()).toBeGreaterThanOrEqual(20);
  // The night in which the clocks change passes with no action.
  expect(Math.max(...night.slice(0, 2 * 10 * 60))).toBeLessThanOrEqual(3);
});

const TWO = START + 14 * 60 * MINUTE;
const spikeAt = (isSpikeDay) => (time) => {
  const day = Math.floor((time - TWO) / DAY);
  return isSpikeDay(day) && time - TWO - day * DAY < 20 * MINUTE ? 500 : 50;
};
const aroundTwo = (day, valueAt) =>
  field({ replicas: 5, start: TWO + day * DAY - 30 * MINUTE, demand: signalWithPast(14 + day, valueAt) });

it('scenario 18: a one-off spike is met, and not planned for again', async () => {
  const once = spikeAt((day) => day === 0);
  expect(Math.max(...(await aroundTwo(0, once).run(45)))).toBe(50);
  for (const day of [1, 7]) expect(Math.max(...(await aroundTwo(day, once).run(60)))).toBeLessThanOrEqual(6);
});

it('scenario 18: a spike that recurs daily is learned', async () => {
  const { run, ready } = aroundTwo(
    0,
    spikeAt((day) => day >= 0),
  );
  await run(7 * 1440 + 30);
  expect(ready()).toBeGreaterThanOrEqual(45);
});

it('scenario 19: a signal outside the replicas wakes them, and without one zero is refused', async () => {
  const own = { kind: 'concurrency', read: async () => ({ missing: 'no series' }) };
  const gateway = signal((minute) => (minute < 10 ? 0 : 5));
  const demands = {
    own: { source: own, capacityPerReplica: 10 / 0.7 },
    gateway: { source: gateway, capacityPerReplica: 10 / 0.7 },
  };
  const { run } = field({ replicas: 0, minReplicas: 0, demands });
  expect(await run(10.5)).toEqual([...Array(20).fill(0), 1]);
  expect(() => field({ minReplicas: 0, demand: signal(() => 0, 'utilization') })).toThrow('nothing could wake');

  const blind = field({ replicas: 0, minReplicas: 0, demand: own });
  await blind.run(10);
  expect(blind.said('cannot-wake')).toHaveLength(1);
});

it('scenario 20: an idle workload goes to zero once, and stays there', async () => {
  const { run } = field({ minReplicas: 0, demand: signal((minute) => (minute < 60 ? 8 : 0)) });
  await run(60);
  expect(moves(await run(180))).toEqual([1, 0]);
});
