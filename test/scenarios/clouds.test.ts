import { gke } from '@prescale/backends/gke';
import { mig } from '@prescale/backends/mig';
import { spill } from '@prescale/core';
import { expect, it, vi } from 'vitest';
import { startGke } from '../../packages/backends/src/gke/container.fixture.js';
import { startCompute } from '../../packages/backends/src/mig/compute.fixture.js';
import { field, MINUTE, moves, NO_HEADROOM, signal, START } from './field.fixture.js';

// So that no cluster of this machine's is found.
vi.stubEnv('KUBECONFIG', '/no/such/kubeconfig');
const NONE_BUSY = { busyHosts: async () => [] };
const sizesSent = ({ requests }) => requests.filter(({ body }) => body?.nodeCount).map(({ body }) => body.nodeCount);

/** Lets a fake zone supply `most` machines, and fails the rest with `code`. */
function supplying(fake, most, code) {
  return () => {
    fake.step();
    const stuck = fake.instances().slice(most);
    const lastAttempt = { errors: { errors: [{ code, message: 'Creation failed' }] } };
    for (const one of stuck) Object.assign(one, { currentAction: 'CREATING', instanceStatus: undefined, lastAttempt });
  };
}

it.each([
  [90, 50, 3, 9],
  [100, 50, 4, 12],
  [100, 10, 3, 9],
])(
  'scenario 12: for a demand of %i and a maximum of %i, three zones are sent %i and have %i',
  async (value, maxReplicas, sent, total) => {
    const fake = await startGke({ sizes: [1, 1, 1] });
    const { run, last } = field({
      backend: gke(fake.options),
      demand: signal(() => value),
      maxReplicas,
      step: fake.step,
    });
    await run(4);
    expect(sizesSent(fake)).toEqual([sent]);
    expect([last().capacity.ready, fake.machines()]).toEqual([total, total]);
  },
);

it('scenario 21: work in progress is demand, and only idle workers go', async () => {
  const fake = await startCompute({ size: 4 });
  let busy = fake.names();
  const backend = mig({ ...fake.options, busyHosts: { busyHosts: async () => busy } });
  const demand = signal(() => busy.length, 'concurrency');
  const { run } = field({
    backend,
    demand,
    capacityPerReplica: 1,
    targetUtilization: 1,
    ...NO_HEADROOM,
    step: fake.step,
  });
  expect(moves(await run(15))).toEqual([4]);
  busy = [busy[0], busy[3]];
  await run(40);
  expect(fake.names()).toEqual(busy);
});

it('scenario 22: a stockout is reported with its reason, and is not counted as booting', async () => {
  const fake = await startGke({ sizes: [4] });
  const step = supplying(fake, 6, 'ZONE_RESOURCE_POOL_EXHAUSTED');
  const { run, last, said } = field({ backend: gke(fake.options), demand: signal(() => 100), step });
  await run(30);
  expect(last().capacity).toMatchObject({
    requested: 10,
    ready: 6,
    starting: 0,
    shortfall: { count: 4, reason: 'stockout' },
  });
  expect(said('shortfall')).toMatchObject([{ message: expect.stringContaining('4 of 10 are not coming (stockout)') }]);
});

it('scenario 22: another pool supplies the rest', async () => {
  const [first, second] = [await startGke({ sizes: [4] }), await startGke({ sizes: [0] })];
  const stepFirst = supplying(first, 6, 'ZONE_RESOURCE_POOL_EXHAUSTED');
  const backend = spill({ backends: [gke(first.options), gke(second.options)] });
  const { run, last } = field({ backend, demand: signal(() => 100), step: () => [stepFirst(), second.step()] });
  await run(15);
  expect([first.machines(), second.machines(), last().capacity.ready]).toEqual([6, 4, 10]);
});

it('scenario 23: a quota is named, and does not keep the count from falling', async () => {
  const fake = await startGke({ sizes: [4] });
  const backend = gke({ ...fake.options, busyHosts: NONE_BUSY });
  const demand = signal((minute) => (minute < 10 ? 120 : 50));
  const { run, said } = field({ backend, demand, ...NO_HEADROOM, step: supplying(fake, 8, 'QUOTA_EXCEEDED') });
  await run(10);
  expect(said('shortfall')).toMatchObject([{ data: { reason: 'quota', count: 4 } }]);
  await run(40);
  expect(fake.machines()).toBe(5);
});

it('scenario 24: nodes that are ordered early outlast the Cluster Autoscaler, by its minimum', async () => {
  const fake = await startGke({ sizes: [2], autoscaling: { minNodeCount: 2, maxNodeCount: 20 }, unneededSteps: 20 });
  const events = [
    { name: 'peak', start: new Date(START + 21 * MINUTE).toISOString(), duration: '10m', minReplicas: 6 },
  ];
  const { run } = field({ backend: gke(fake.options), demand: signal(() => 20), lead: '20m', events, step: fake.step });
  await run(5);
  const early = fake.names();
  await run(25);
  expect([early.length, fake.names(), fake.state.autoscaling.minNodeCount]).toEqual([6, early, 6]);
  await run(30);
  expect([fake.machines(), fake.state.autoscaling.minNodeCount, sizesSent(fake)]).toEqual([2, 2, [6]]);
});

it('scenario 26: a write that GKE refuses as concurrent is retried, with the newest count', async () => {
  const fake = await startGke({ sizes: [5] });
  const demand = signal((minute) => (minute < 5 ? 90 : 110));
  const { run, frames } = field({ backend: gke(fake.options), demand, step: fake.step });
  fake.refuseWrites('busy');
  await run(10);
  expect(frames[0].outcome).toMatchObject({ status: 'failed', error: { code: 'busy' } });
  expect(frames.map(({ decision }) => decision.requested)).toEqual(Array(20).fill(5));
  expect(fake.writes()).toBeLessThan(12);
  fake.refuseWrites(undefined);
  await run(4);
  expect(fake.sizes()).toEqual([11]);
});
