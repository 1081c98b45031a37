import { createAutoscaler, MINUTE_MS, spill } from '@prescale/core';
import { backendContract, createVirtualClock } from '@prescale/core/testing';
import { describe, expect, it } from 'vitest';
import { systemHooks } from '../shared/system-hooks.fixture.js';
import { startCompute } from './compute.fixture.js';
import { mig } from './index.js';

async function startRegions(...sizes) {
  const regions = await Promise.all(sizes.map((size) => startCompute({ regional: true, size })));
  return { regions, backend: spill({ backends: regions.map(({ options }) => mig(options)) }) };
}

async function startTwoGroups() {
  const { regions, backend } = await startRegions(3, 0);
  const [first, second] = regions;
  return {
    ...first,
    backend,
    settle: () => regions.forEach(({ settle }) => settle()),
    machines: () => first.machines() + second.machines(),
    writes: () => first.writes() + second.writes(),
  };
}

describe('spill over two groups keeps the contract of a backend', () => {
  const hooks = systemHooks(['rate-limited', 'busy', 'permission-denied']);
  for (const { name, run } of backendContract(startTwoGroups, hooks)) it(name, run);
});

it('gets the capacity from the second region while the first is out of stock, and leaves nothing stuck', async () => {
  const { regions, backend } = await startRegions(3, 0, 0);
  const clock = createVirtualClock(Date.UTC(2026, 0, 5));
  const demand = { kind: 'arrivals', read: async ({ now }) => ({ time: now, value: 100 }) };
  const loop = createAutoscaler({ demand, capacityPerReplica: 1, maxReplicas: 10, backend, clock });
  const totals = [];
  async function run(minutes) {
    for (let i = 0; i < minutes; i++) {
      expect((await loop.tick()).errors).toEqual([]);
      for (const region of regions) region.step();
      totals.push(regions.reduce((sum, { state }) => sum + state.targetSize, 0));
      clock.set(clock.now() + MINUTE_MS);
    }
  }
  const running = () =>
    regions.map(({ state }) => state.instances.filter((one) => one.instanceStatus === 'RUNNING').length);

  regions[0].state.creationError = 'ZONE_RESOURCE_POOL_EXHAUSTED';
  await run(8);
  expect(running()).toEqual([3, 7, 0]);
  regions[0].state.creationError = undefined;
  await run(8);
  expect(regions.map(({ state }) => state.instances.length)).toEqual([3, 7, 0]);
  expect(Math.max(...totals)).toBe(10);
});
