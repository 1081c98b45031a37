import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { DAY_MS } from '../index.js';
import { fakeSource, foreseeing, memoryStore, MINUTE, rig, START } from '../rig.fixture.js';
import { Ring } from './ring.js';

const sevens = async ({ from, to, stepMs }) =>
  Array.from({ length: (to - from) / stepMs + 1 }, (_, i) => ({ time: from + i * stepMs, value: 7 }));
const withPast = (id = 'a') => Object.assign(fakeSource(10), { id, history: vi.fn(sevens) });
const valuesAt = ({ demands }, minutes) => minutes.map((minute) => demands.demand.history.at(START / MINUTE + minute));

it('has 28 days before the first forecast, and loads them once', async () => {
  const [demand, lengths] = [withPast(), []];
  const learn = ({ first, last, stepMs }) => (lengths.push((last - first + 1) * stepMs), []);
  await rig({ demand, predictor: foreseeing(() => 10, { learn }) }).ticks(3);
  expect(lengths[0]).toBe(28 * DAY_MS);
  expect(demand.history).toHaveBeenCalledOnce();
});

it('scales without a history that fails, retries after five minutes, and then learns anew', async () => {
  const [demand, predictor] = [withPast(), foreseeing(() => 50)];
  const create = vi.spyOn(predictor, 'create');
  demand.history.mockRejectedValueOnce(new Error('busy'));
  const { ticks, last, said } = rig({ demand, predictor });
  expect((await ticks(6))[0]).toBe(5);
  expect(said('history-failed')).toHaveLength(1);
  expect(demand.history.mock.calls.map(([, { now }]) => now - START)).toEqual([0, 5 * MINUTE]);
  expect(valuesAt(last(), [-1000, -1, 0, 5])).toEqual([7, 7, 10, 10]);
  expect(create).toHaveBeenCalledTimes(2);
});

it('fills in an outage of the source, and nothing else', async () => {
  const demand = withPast();
  demand.value = (now) => (now > START && now < START + 3 * MINUTE ? new Error('down') : 10);
  const { ticks, last } = rig({ demand });
  await ticks(4);
  expect(demand.history.mock.lastCall[0]).toMatchObject({ from: START + MINUTE, to: START + 2 * MINUTE });
  expect(valuesAt(last(), [0, 1, 2, 3])).toEqual([10, 7, 7, 10]);
});

it.each([
  ['the same source', 'a', 10],
  ['another source', 'b', 7],
])('after a restart with %s, uses a saved history only if it is its own', async (_, id, value) => {
  const store = memoryStore();
  await rig({ store, demand: withPast('a') }).ticks(1);
  const frame = await rig({ store, demand: withPast(id), start: START + 9 * MINUTE }).loop.tick();
  expect(valuesAt(frame, [0, 5])).toEqual([value, 7]);
});

it('leaves out past samples that cannot be demand, or were not asked for', async () => {
  const past = [NaN, -1, 3, 4, 5].map((value, i) => ({ time: START + (i - 3) * MINUTE, value }));
  const frame = await rig({ demand: { ...fakeSource(10), history: async () => past } }).loop.tick();
  expect(valuesAt(frame, [-3, -2, -1, 0, 1])).toEqual([NaN, NaN, 3, 10, NaN]);
});

it('keeps in a ring exactly the newest steps, through gaps, late samples and a restore', () => {
  const check = (writes) => {
    const [ring, all] = [new Ring(5), new Map()];
    for (const [value, step] of writes.entries()) {
      ring.set(step, value);
      all.set(step, value);
    }
    const [last, restored] = [Math.max(...writes), new Ring(5).restore(ring.save())];
    for (let step = -12; step < 14; step++) {
      const value = step > last - 5 ? (all.get(step) ?? NaN) : NaN;
      expect([ring.at(step), restored.at(step)]).toEqual([value, value]);
    }
  };
  fc.assert(fc.property(fc.array(fc.integer({ min: -10, max: 12 })), check), { seed: 1 });
});
