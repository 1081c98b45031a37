import { expect, it } from 'vitest';
import { PrescaleError } from '../index.js';
import { fakeSource, rig } from '../rig.fixture.js';

const LOADS = new Map([['a', 1]]);

/** Six replicas, and a demand for two. */
function falling({ capacity = {}, readLoads = async () => LOADS, ...options } = {}) {
  const calls = [];
  const backend = {
    observe: async () => ({ requested: 6, desired: 6, ready: 6, starting: 0, ...capacity }),
    markIdlest: async (...given) => void calls.push(['markIdlest', ...given.slice(0, 2)]),
    scaleTo: async (accepted) => (calls.push(['scaleTo', accepted]), { accepted }),
  };
  return { calls, ...rig({ backend, demand: Object.assign(fakeSource(20), { readLoads }), ...options }) };
}

it('marks those that leave, just before the count falls and at no other time', async () => {
  const { calls, ticks } = falling();
  await ticks(1);
  expect(calls).toEqual([]);
  await ticks(40);
  expect(calls.slice(0, 2)).toEqual([
    ['markIdlest', 4, LOADS],
    ['scaleTo', 2],
  ]);
});

it.each([
  [4.2, ['markIdlest', 1, LOADS]],
  [6, ['scaleTo', 2]],
])('leaves out what another autoscaler keeps, when that asks for %d', async (asks, first) => {
  const { calls, ticks } = falling({ capacity: { isFloor: true, autoscaler: { asks, holdMs: 0 } } });
  await ticks(40);
  expect(calls[0]).toEqual(first);
});

it.each([{ mode: 'shadow' }, { mode: 'paused' }, { capacity: { mode: 'paused' } }])(
  'writes nothing in %j',
  async (how) => {
    const { calls, ticks } = falling(how);
    await ticks(40);
    expect(calls).toEqual([]);
  },
);

it('lets the count fall when the loads cannot be read, and warns once', async () => {
  const { calls, ticks, said } = falling({ readLoads: () => Promise.reject(new PrescaleError('unavailable', 'down')) });
  await ticks(40);
  expect(calls.slice(0, 2)).toEqual(Array(2).fill(['scaleTo', 2]));
  expect(said('idlest-unmarked').map(({ message }) => message)).toEqual([expect.stringContaining('down')]);
});
