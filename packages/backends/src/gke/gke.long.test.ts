import { createAutoscaler, MINUTE_MS, spill } from '@prescale/core';
import { backendContract, createVirtualClock } from '@prescale/core/testing';
import { describe, expect, it, vi } from 'vitest';
import { refusal } from '../google/server.fixture.js';
import { systemHooks } from '../shared/system-hooks.fixture.js';
import { contextAt, failureOf } from '../shared/context.fixture.js';
import { startGke } from './container.fixture.js';
import { gke } from './index.js';

// So that no cluster of this machine's is found.
vi.stubEnv('KUBECONFIG', '/no/such/kubeconfig');

const START = Date.UTC(2026, 0, 5);
const STOCKOUT = 'ZONE_RESOURCE_POOL_EXHAUSTED';
const regional = { sizes: [1, 1, 1] };
const zonalAuto = { autoscaling: { minNodeCount: 3, maxNodeCount: 12 } };
const perZoneAuto = { ...regional, autoscaling: { minNodeCount: 1, maxNodeCount: 4, locationPolicy: 'ANY' } };
const totalAuto = { ...regional, autoscaling: { totalMinNodeCount: 3, totalMaxNodeCount: 12 } };
const busyWith = (hosts) => ({ busyHosts: { busyHosts: async () => hosts } });

async function setUp(world = {}, options = busyWith([])) {
  const fake = await startGke(world);
  const backend = gke({ ...fake.options, ...options });
  const context = contextAt(START);
  const observe = () => backend.observe(context);
  const scaleTo = async (count) => (await backend.scaleTo(count, context)).accepted;
  /** As the loop does, a minute a tick. */
  async function pursue(count, ticks = 8) {
    for (let tick = 0; tick < ticks; tick++) {
      const { requested, unsettled } = await observe();
      if (requested !== count || unsettled) await scaleTo(count);
      fake.step();
      context.now += MINUTE_MS;
    }
  }
  const said = (code) => context.notices.filter((notice) => notice.code === code).map(({ message }) => message);
  const posts = () => fake.requests.filter(({ body }) => body).map(({ body }) => body);
  return { ...fake, backend, context, observe, scaleTo, pursue, said, posts };
}

for (const [system, world] of Object.entries({
  'A zonal pool': {},
  'A regional pool': regional,
  'A zonal pool with the autoscaler': zonalAuto,
  'A regional pool with limits for each zone': perZoneAuto,
  'A regional pool with total limits': totalAuto,
  'A pool whose minimum applies at once': { ...totalAuto, eager: true },
})) {
  const hooks = systemHooks(['rate-limited', 'busy', 'permission-denied', 'quota']);
  describe(`${system} keeps the contract of a backend`, () => {
    const start = () =>
      startGke(world).then((fake) => ({ ...fake, backend: gke({ ...fake.options, ...busyWith([]) }) }));
    for (const { name, run } of backendContract(start, hooks)) it(name, run);
  });
}

describe('zones', () => {
  it.each([
    [9, 3, 9],
    [10, 4, 12],
  ])('orders %i nodes as %i in each of three zones', async (count, nodeCount, accepted) => {
    const { scaleTo, posts, observe } = await setUp(regional);
    expect(await scaleTo(count)).toBe(accepted);
    expect(posts()).toEqual([{ nodeCount }]);
    expect(await observe()).toEqual({
      requested: accepted,
      isFloor: false,
      desired: accepted,
      ready: 3,
      starting: accepted - 3,
      step: 3,
    });
  });

  it('never rounds past a total maximum', async () => {
    const { scaleTo } = await setUp({ ...regional, autoscaling: { totalMaxNodeCount: 10 } });
    expect(await scaleTo(10)).toBe(9);
  });

  it('moves by single nodes where the total maximum is less than one for each zone', async () => {
    const { pursue, observe, sizes } = await setUp({ sizes: [0, 0, 0], autoscaling: { totalMaxNodeCount: 2 } });
    await pursue(2);
    expect(sizes()).toEqual([1, 1, 0]);
    expect(await observe()).toEqual({ isFloor: true, requested: 2, desired: 2, ready: 2, starting: 0, min: 0, max: 2 });
  });

  it.each([undefined, { totalMaxNodeCount: 12 }])(
    'grows zones that have drifted apart, and shrinks none (%j)',
    async (autoscaling) => {
      const { pursue, sizes, state } = await setUp({ sizes: [5, 0, 1], autoscaling });
      await pursue(9);
      expect(sizes()).toEqual([5, 2, 2]);
      expect(state.takenAtRandom).toEqual([]);
    },
  );

  it('sets no size for all zones while the group of one is not listed', async () => {
    const { state, scaleTo, posts, step, sizes } = await setUp({ sizes: [1, 1, 5] });
    const unlisted = state.groups.pop();
    await scaleTo(6);
    state.groups.push(unlisted);
    step();
    expect([posts(), sizes()]).toEqual([[], [3, 3, 5]]);
  });

  it('shrinks the largest zone first', async () => {
    const { pursue, sizes } = await setUp({ sizes: [5, 2, 2] });
    await pursue(6);
    expect(sizes()).toEqual([2, 2, 2]);
  });

  it("takes a blue-green upgrade's copies for no surplus", async () => {
    const { beginBlueGreen, settle, observe, scaleTo, machines, said } = await setUp(regional);
    beginBlueGreen();
    settle();
    expect(await observe()).toMatchObject({ requested: 3, desired: 6, step: 3 });
    expect(await scaleTo(0)).toBe(3);
    settle();
    expect(machines()).toBe(6);
    expect(said('gke-waiting-for-idle')).toEqual([expect.stringContaining('GKE is working')]);
  });
});

describe('with the Cluster Autoscaler', () => {
  it('raises the minimum and then the size in one call, and the nodes stay', async () => {
    const { scaleTo, posts, settle, machines } = await setUp({ ...perZoneAuto, eager: true });
    expect(await scaleTo(9)).toBe(9);
    expect(posts()).toEqual([
      { autoscaling: { ...perZoneAuto.autoscaling, enabled: true, minNodeCount: 3 } },
      { nodeCount: 3 },
    ]);
    settle();
    expect(machines()).toBe(9);
  });

  it('leaves the size to a later process if the minimum is slow', async () => {
    const { scaleTo, posts, step, options, context, sizes } = await setUp(totalAuto, { operationWait: '300ms' });
    expect(await scaleTo(6)).toBe(6);
    expect(posts()).toHaveLength(1);
    step();
    const restarted = gke(options);
    expect(await restarted.observe(context)).toMatchObject({ requested: 6, starting: 3, unsettled: true });
    await restarted.scaleTo(6, context);
    step();
    expect(sizes()).toEqual([2, 2, 2]);
    expect(await restarted.observe(context)).not.toHaveProperty('unsettled');
  });

  it('shrinks by the minimum alone, and sets no size that the pool has passed', async () => {
    const { state, names, pursue, posts, observe } = await setUp({ ...zonalAuto, sizes: [8] });
    state.busy = names();
    await pursue(6);
    await pursue(4);
    expect(posts().map(({ autoscaling }) => autoscaling.minNodeCount)).toEqual([6, 4]);
    expect(await observe()).toEqual({
      isFloor: true,
      requested: 4,
      desired: 8,
      ready: 8,
      starting: 0,
      min: 3,
      max: 12,
    });
  });

  it.each([false, true])(
    'hands the minimum back, and then writes no more (after a restart: %s)',
    async (isRestarted) => {
      const { backend, options, pursue, context, state, step, writes } = await setUp(perZoneAuto);
      await pursue(9);
      const [releasing, before] = [isRestarted ? gke({ ...options, originalMinNodes: 3 }) : backend, writes()];
      for (let call = 0; call < 4; call++) {
        await releasing.release(context);
        if (call > 0) step();
      }
      expect(state.autoscaling).toEqual({ enabled: true, ...perZoneAuto.autoscaling });
      expect(writes()).toBe(before + 1);
    },
  );

  it("takes the user's edit for the new original", async () => {
    const { state, pursue, scaleTo, said } = await setUp(zonalAuto);
    await pursue(8);
    state.autoscaling.minNodeCount = 5;
    expect(await scaleTo(0)).toBe(5);
    expect(said('gke-original-assumed')).toHaveLength(1);
  });

  it('knows its own floor, though the answer was lost and another was refused', async () => {
    const { loseNextAnswer, scaleTo, step, observe } = await setUp(zonalAuto);
    loseNextAnswer();
    await failureOf(() => scaleTo(6));
    expect(await failureOf(() => scaleTo(9))).toMatchObject({ code: 'busy' });
    await scaleTo(3);
    step();
    expect(await observe()).toMatchObject({ requested: 6, min: 3 });
  });

  it('reports a size that is refused for quota as a shortfall, and tries again only after a pause', async () => {
    const { refuseWrites, scaleTo, observe, pursue, posts, machines } = await setUp({ ...zonalAuto, eager: true });
    refuseWrites('quota', 'setSize');
    expect(await failureOf(() => scaleTo(6))).toMatchObject({ code: 'quota' });
    expect(await observe()).toMatchObject({ requested: 6, starting: 0, shortfall: { count: 3, reason: 'quota' } });
    refuseWrites();
    await pursue(6, 5);
    expect(posts()).toHaveLength(2);
    await pursue(6, 1);
    expect(machines()).toBe(6);
  });

  it('cancels such a shortfall by the floor', async () => {
    const { refuseWrites, scaleTo, backend, context, state } = await setUp({ ...zonalAuto, eager: true });
    refuseWrites('quota', 'setSize');
    await failureOf(() => scaleTo(6));
    await backend.cancelShortfall(context);
    expect(state.autoscaling.minNodeCount).toBe(3);
  });
});

describe('with no kubeconfig', () => {
  it('warns once, grows, and deletes no node that may be at work', async () => {
    const { pursue, observe, machines, said } = await setUp({}, {});
    await pursue(9);
    expect(await observe()).toEqual({ isFloor: false, requested: 9, desired: 9, ready: 9, starting: 0 });
    await pursue(2);
    expect(machines()).toBe(9);
    expect(said('gke-nodes-unread')).toHaveLength(1);
    expect(said('gke-waiting-for-idle')).toEqual([expect.stringContaining('busyHosts')]);
  });

  it('deletes those that busyHosts does not name', async () => {
    const { pursue, names } = await setUp({}, busyWith(['gke-prod-l4-03.c.demo.internal', 'gke-prod-l4-01']));
    await pursue(0);
    expect(names()).toEqual(['gke-prod-l4-01', 'gke-prod-l4-03']);
  });

  it('tells that from a cluster that fails, whose nodes would go undrained', async () => {
    const fake = await startGke();
    const kubeConfig = {
      getCurrentCluster: () => ({ server: fake.options.endpoint }),
      applyToHTTPSOptions: () => Promise.reject(new Error('The token has expired')),
    };
    const backend = gke({ ...fake.options, ...busyWith([]), kubeConfig });
    expect(await backend.scaleTo(1, contextAt(START))).toEqual({ accepted: 3 });
    expect(await backend.scaleTo(4, contextAt(START))).toEqual({ accepted: 4 });
  });
});

describe.each([
  ['without the autoscaler', {}],
  ['with the autoscaler', zonalAuto],
])('%s', (_, world) => {
  it.each([
    [STOCKOUT, 'stockout'],
    ['QUOTA_EXCEEDED', 'quota'],
  ])('reports %s while the operation still runs, and cancels just those orders', async (code, reason) => {
    const { state, pursue, observe, backend, context, names } = await setUp(world, {});
    const before = names();
    state.creationErrors['*'] = code;
    await pursue(5);
    expect(await observe()).toMatchObject({ requested: 5, ready: 3, starting: 0, shortfall: { count: 2, reason } });
    await backend.cancelShortfall(context);
    expect(await observe()).toMatchObject({ requested: 3, desired: 3, starting: 0 });
    state.creationErrors = {};
    await pursue(3);
    expect(names()).toEqual(before);
    expect(state.autoscaling?.minNodeCount).toBe(world.autoscaling?.minNodeCount);
  });

  it('removes named hosts that are idle, once', async () => {
    const { pursue, backend, context, names, step, observe } = await setUp(world, busyWith(['gke-prod-l4-02']));
    await pursue(5);
    for (let call = 0; call < 4; call++) {
      await backend.removeHosts(['gke-prod-l4-01', 'gke-prod-l4-02', 'a-stranger'], context);
      if (call > 0) step();
    }
    expect(names()).toEqual([2, 3, 4, 5].map((n) => `gke-prod-l4-0${n}`));
    expect(await observe()).toMatchObject({ requested: 4, desired: 4 });
  });

  it('spills to a second pool in a stockout, within the maximum, and leaves nothing stuck', async () => {
    const pools = [await startGke({ ...world, eager: true }), await startGke({ sizes: [0] })];
    const backend = spill({ backends: pools.map(({ options }) => gke(options)) });
    const clock = createVirtualClock(START);
    const demand = { kind: 'arrivals', read: async ({ now }) => ({ time: now, value: 100 }) };
    const loop = createAutoscaler({ demand, capacityPerReplica: 1, maxReplicas: 10, backend, clock });
    pools[0].state.creationErrors['*'] = STOCKOUT;
    for (let minute = 0; minute < 12; minute++) {
      expect((await loop.tick()).errors).toEqual([]);
      for (const pool of pools) pool.step();
      expect(pools[0].machines() + pools[1].machines()).toBeLessThanOrEqual(10);
      clock.set(clock.now() + MINUTE_MS);
    }
    expect(pools.map(({ machines }) => machines())).toEqual([3, 7]);
  });
});

describe('faults', () => {
  it('follows a falling need without waiting for what the quota withholds', async () => {
    const { state, pursue, machines } = await setUp({ sizes: [8] });
    state.creationErrors['*'] = 'QUOTA_EXCEEDED';
    await pursue(12, 3);
    await pursue(5, 1);
    expect(machines()).toBe(5);
  });

  it.each([
    ['stockout', { error: { code: 14, message: 'Not all instances running in IGM: [GCE_STOCKOUT]' } }],
    ['quota', { error: { code: 8, message: "Quota 'NVIDIA_L4_GPUS' exceeded" } }],
    ['quota', { error: { code: 13, message: 'It failed' }, nodepoolConditions: [{ code: 'GCE_QUOTA_EXCEEDED' }] }],
  ])('passes a late %s on to the next order', async (code, operationFailure) => {
    const { state, scaleTo, step, observe, said } = await setUp();
    state.operationFailure = operationFailure;
    await scaleTo(6);
    step();
    expect(await observe()).toMatchObject({ requested: 3 });
    expect(await failureOf(() => scaleTo(6))).toMatchObject({ code });
    expect(await scaleTo(6)).toBe(6);
    expect(said('gke-operation-failed')).toHaveLength(1);
  });

  it.each([
    ['busy', refusal(400, 'failedPrecondition', 'An operation is upgrading it. Please wait and try again.')],
    ['busy', refusal(400, 'failedPrecondition', 'No', [{ reason: 'CLUSTER_ALREADY_HAS_OPERATION' }])],
    ['rate-limited', refusal(429, 'rateLimitExceeded', "Quota exceeded for quota metric 'Requests'")],
    ['unavailable', { status: 502, body: '<html>' }],
  ])('reads another wording as %s', async (code, answer) => {
    const { refuseWrites, scaleTo } = await setUp();
    refuseWrites(answer);
    expect(await failureOf(() => scaleTo(6))).toMatchObject({ code });
  });

  it('refuses Autopilot, and points to placeholders', async () => {
    const { state, observe } = await setUp();
    state.autopilot = true;
    expect(await failureOf(observe)).toMatchObject({
      code: 'unsupported-target',
      message: expect.stringContaining('placeholders'),
    });
  });

  it.each([403, 404])('scales a pool that it can read, though the cluster answers %i', async (status) => {
    const { state, scaleTo } = await setUp();
    state.clusterRefusal = refusal(status, 'no');
    expect(await scaleTo(5)).toBe(5);
  });

  it('goes on after a lost answer that it may not look up, and says so once', async () => {
    const { state, loseNextAnswer, scaleTo, settle, observe, said } = await setUp();
    state.listingRefusal = refusal(403, 'forbidden');
    loseNextAnswer();
    await failureOf(() => scaleTo(2));
    settle();
    expect(await observe()).toMatchObject({ requested: 2 });
    expect(await scaleTo(5)).toBe(5);
    expect(said('gke-operation-unread')).toEqual([expect.stringContaining('got no answer')]);
  });

  it('cancels stuck instances that are listed by name alone', async () => {
    const { state, pursue, backend, context, settle, machines } = await setUp();
    Object.assign(state, { linksOnlyVms: true, creationErrors: { '*': STOCKOUT } });
    await pursue(5);
    await backend.cancelShortfall(context);
    settle();
    expect(machines()).toBe(3);
  });

  it('says that it is busy hosts that keep the pool up', async () => {
    const busy = [];
    const { names, scaleTo, said } = await setUp({}, busyWith(busy));
    busy.push(...names());
    expect(await scaleTo(0)).toBe(3);
    expect(said('gke-waiting-for-idle')).toEqual([expect.stringContaining('busyHosts names fewer')]);
  });

  it('does not take a pool that lists no group for an empty one', async () => {
    const { state, observe } = await setUp();
    state.groups = [];
    expect(await failureOf(observe)).toMatchObject({ code: 'invalid-response' });
  });
});

describe('bad input', () => {
  it.each([
    { nodePool: undefined },
    { cluster: 'a/b' },
    { computeEndpoint: 'http://127.0.0.1/compute' },
    { kubeConfig: 'a/path' },
    { busyHosts: [] },
    { startTimeout: 30 },
  ])('refuses %o', async (bad) => {
    const options = { project: 'demo', location: 'us', cluster: 'prod', nodePool: 'l4', ...bad };
    expect(await failureOf(() => gke(options))).toMatchObject({ code: 'invalid-options', path: Object.keys(bad) });
  });

  it.each([NaN, -1, 1.5])('refuses a count of %s', async (count) => {
    const { scaleTo } = await setUp();
    expect(await failureOf(() => scaleTo(count))).toMatchObject({ code: 'invalid-input' });
  });
});

it('checks without a write or a cluster, and names what it could not verify', async () => {
  const { backend, context, posts } = await setUp(zonalAuto, busyWith(['a', 'b']));
  expect(await backend.check(context)).toMatchObject([
    { level: 'info', message: expect.stringContaining('container.clusters.update') },
    { level: 'info', code: 'busy-hosts-read', message: expect.stringContaining('names 2') },
  ]);
  expect(posts()).toEqual([]);
});
