import { expect, it } from 'vitest';
import { rig } from '../rig.fixture.js';

it.each([
  ['while demand is missing', { value: () => undefined }, 30],
  ['during a hold', { value: 10 }, 30],
  ['at once, as the rate limit has been paid', { value: 300, scaleUpPerMinute: 1 }, 30],
  ['only up to the maximum', { value: 300, maxReplicas: 12 }, 12],
])('restores a count that another writer has undone %s', async (_, options, restored) => {
  const backend = {
    observe: async () => ({ requested: 1, desired: 1, ready: 1, starting: 0, reverted: 30 }),
    scaleTo: async (accepted) => ({ accepted }),
  };
  const { decision, outcome } = await rig({ backend, ...options }).loop.tick();
  expect(decision).toMatchObject({ requested: 1, desired: restored });
  expect(outcome).toEqual({ status: 'scaled', accepted: restored });
});
