import { backendContract } from '@prescale/core/testing';
import { describe, expect, it } from 'vitest';
import { systemHooks } from '../shared/system-hooks.fixture.js';
import { contextAt, failureOf } from '../shared/context.fixture.js';
import { startCompute } from './compute.fixture.js';
import { mig } from './index.js';

const autoscaler = { minNumReplicas: 3, maxNumReplicas: 12 };

async function setUp(world = {}, options = {}) {
  const fake = await startCompute(world);
  const backend = mig({ ...fake.options, ...options });
  const context = contextAt(Date.UTC(2026, 0, 5));
  const observe = () => backend.observe(context);
  const scaleTo = async (count) => (await backend.scaleTo(count, context)).accepted;
  return { ...fake, backend, context, observe, scaleTo, codes: () => context.notices.map(({ code }) => code) };
}

const busyWith = (hosts) => ({ busyHosts: { busyHosts: async () => hosts } });

for (const [system, world] of Object.entries({
  'A zonal group': {},
  'A regional group': { regional: true },
  'A group whose writes show at once': { eager: true },
  'A zonal group with an autoscaler': { autoscaler },
  'A regional group with an autoscaler': { regional: true, autoscaler },
})) {
  const hooks = systemHooks(['rate-limited', 'busy', 'permission-denied', 'quota', 'stockout']);
  describe(`${system} keeps the contract of a backend`, () => {
    const start = () => startCompute(world).then((fake) => ({ ...fake, backend: mig(fake.options) }));
    for (const { name, run } of backendContract(start, hooks)) it(name, run);
  });
}

describe('capacity', () => {
  it('counts over all pages, and takes no unhealthy or standby instance for ready', async () => {
    const { state, observe } = await setUp({ size: 9 });
    state.instances[8].instanceHealth = [{ detailedHealthState: 'UNHEALTHY' }];
    state.instances.push({ name: 'spare', currentAction: 'NONE', instanceStatus: 'RUNNING', targetStatus: 'STOPPED' });
    expect(await observe()).toEqual({ requested: 9, desired: 9, ready: 8, starting: 1 });
  });

  it('goes to zero and back', async () => {
    const { scaleTo, settle, observe } = await setUp();
    await scaleTo(0);
    settle();
    expect(await observe()).toEqual({ requested: 0, desired: 0, ready: 0, starting: 0 });
    expect(await scaleTo(2)).toBe(2);
  });

  it.each([
    ['ZONE_RESOURCE_POOL_EXHAUSTED_WITH_DETAILS', 'stockout', {}],
    ['QUOTA_EXCEEDED', 'quota', { regional: true }],
    ['IP_SPACE_EXHAUSTED', 'unschedulable', {}],
    ['ZONE_RESOURCE_POOL_EXHAUSTED', 'stockout', { autoscaler }],
  ])('reports %s as %s, and cancels just those orders (%j)', async (code, reason, world) => {
    const { state, scaleTo, settle, observe, backend, context, names } = await setUp(world);
    state.creationError = code;
    await scaleTo(5);
    settle();
    expect(await observe()).toMatchObject({ requested: 5, ready: 3, starting: 0, shortfall: { count: 2, reason } });
    await backend.cancelShortfall(context);
    expect(await observe()).toMatchObject({ requested: 3 });
    state.creationError = undefined;
    settle();
    expect(names()).toEqual(['gpu-01', 'gpu-02', 'gpu-03']);
  });
});

describe('operations', () => {
  it('reports one that fails later, once, and passes a quota on to the next order', async () => {
    const { state, scaleTo, step, observe, codes } = await setUp();
    state.operationError = 'QUOTA_EXCEEDED';
    await scaleTo(6);
    step();
    expect(await observe()).toMatchObject({ requested: 3 });
    expect(await failureOf(() => scaleTo(6))).toMatchObject({ code: 'quota' });
    expect(await scaleTo(6)).toBe(6);
    expect(codes()).toEqual(['mig-operation-failed']);
  });

  it('holds another change back until the last one shows', async () => {
    const { scaleTo, step } = await setUp();
    await scaleTo(2);
    expect(await failureOf(() => scaleTo(1))).toMatchObject({ code: 'busy' });
    step();
    expect(await scaleTo(1)).toBe(1);
  });

  it('keeps the id of a lost request, and takes a new one for the next decision', async () => {
    const { scaleTo, settle, loseNextRequest, requests } = await setUp();
    loseNextRequest();
    expect(await failureOf(() => scaleTo(6))).toMatchObject({ code: 'unavailable' });
    await scaleTo(6);
    settle();
    await scaleTo(7);
    const ids = requests.map(({ url }) => url.searchParams.get('requestId')).filter(Boolean);
    expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 0, 2]);
  });

  it('deletes no second instance after a lost answer, though another is idle by then', async () => {
    const busy = [];
    const { scaleTo, settle, loseNextAnswer, machines } = await setUp({}, busyWith(busy));
    loseNextAnswer();
    await failureOf(() => scaleTo(2));
    busy.push('gpu-03');
    expect(await scaleTo(2)).toBe(2);
    settle();
    expect(machines()).toBe(2);
  });
});

describe('shrinking', () => {
  it('deletes stuck instances, then booting ones', async () => {
    const { state, scaleTo, step, names } = await setUp({ size: 4 });
    const lastAttempt = { errors: { errors: [{ code: 'QUOTA_EXCEEDED' }] } };
    Object.assign(state.instances[0], { currentAction: 'CREATING', instanceStatus: undefined, lastAttempt });
    state.instances[1].instanceHealth = [{ detailedHealthState: 'UNKNOWN' }];
    await scaleTo(3);
    step();
    expect(names()).toEqual(['gpu-02', 'gpu-03', 'gpu-04']);
    await scaleTo(2);
    step();
    expect(names()).toEqual(['gpu-03', 'gpu-04']);
  });

  it('deletes only idle instances, and waits for the rest', async () => {
    const busy = ['gpu-03.c.demo.internal', 'gpu-01'];
    const { scaleTo, settle, names, codes } = await setUp({}, busyWith(busy));
    expect(await scaleTo(1)).toBe(2);
    settle();
    expect(await scaleTo(1)).toBe(2);
    expect(codes()).toEqual(['mig-waiting-for-idle']);
    busy.pop();
    expect(await scaleTo(1)).toBe(1);
    settle();
    expect(names()).toEqual(['gpu-03']);
  });

  it.each([{}, { autoscaler }])('removes the named hosts that are idle, once (%j)', async (world) => {
    const { scaleTo, settle, backend, context, names, observe } = await setUp(world, busyWith(['gpu-03']));
    await scaleTo(5);
    settle();
    for (let call = 0; call < 3; call++) {
      await backend.removeHosts(['gpu-02', 'gpu-03', 'a-stranger'], context);
      if (call > 0) settle();
    }
    expect(names()).toEqual(['gpu-01', 'gpu-03', 'gpu-04', 'gpu-05']);
    expect(await observe()).toMatchObject({ requested: 4 });
  });

  it('deletes nothing when busy hosts are unknown, and still grows', async () => {
    const { scaleTo, writes } = await setUp({}, { busyHosts: { busyHosts: () => Promise.reject(new Error('down')) } });
    await expect(scaleTo(1)).rejects.toThrow('down');
    expect(writes()).toBe(0);
    expect(await scaleTo(4)).toBe(4);
  });
});

describe('with an autoscaler', () => {
  it('keeps the floor between the original and the maximum', async () => {
    const { state, scaleTo, settle, observe } = await setUp({ autoscaler });
    expect(await scaleTo(50)).toBe(12);
    settle();
    expect(await scaleTo(0)).toBe(3);
    state.load = 7;
    settle();
    expect(await observe()).toMatchObject({ requested: 3, desired: 7, min: 3, max: 12 });
  });

  it('hands the original back after a restart, leaving no trace', async () => {
    const { state, scaleTo, settle, options, context, writes } = await setUp({ autoscaler });
    await scaleTo(8);
    settle();
    const restarted = mig(options);
    for (let tick = 0; tick < 3; tick++) {
      await restarted.release(context);
      settle();
    }
    expect(state.autoscaler).toEqual({ name: 'auto', description: 'Ours', autoscalingPolicy: autoscaler });
    expect(writes()).toBe(2);
  });

  it("takes the user's edit for the new original", async () => {
    const { state, scaleTo, settle } = await setUp({ autoscaler });
    await scaleTo(8);
    settle();
    state.autoscaler.autoscalingPolicy.minNumReplicas = 5;
    expect(await scaleTo(0)).toBe(5);
  });

  it('resizes the group when the autoscaler is off', async () => {
    const { scaleTo, settle, machines } = await setUp({ autoscaler: { ...autoscaler, mode: 'OFF' } });
    await scaleTo(14);
    settle();
    expect(machines()).toBe(14);
  });
});

describe.each([false, true])('rollouts (regional: %s)', (regional) => {
  it('restarts each instance once, even after a lost answer, and scales meanwhile', async () => {
    const { backend, context, state, scaleTo, step, settle, observe, loseNextAnswer } = await setUp({
      regional,
      size: 6,
    });
    loseNextAnswer();
    await failureOf(() => backend.rollingRestart({}, context));
    expect(await scaleTo(8)).toBe(8);
    step();
    expect(await failureOf(() => backend.rollingRestart({}, context))).toMatchObject({ code: 'busy' });
    expect(await backend.isRolledOut(context)).toBe(false);
    settle();
    expect(await backend.isRolledOut(context)).toBe(true);
    expect(state.restarts).toBe(6);
    expect(await observe()).toMatchObject({ ready: 8 });
  });

  it('starts none while a host is busy, unless told to', async () => {
    const { backend, context, writes } = await setUp({ regional }, busyWith(['gpu-02']));
    const template = 'global/instanceTemplates/v2';
    expect(await failureOf(() => backend.rollingRestart({}, context))).toMatchObject({ code: 'busy' });
    expect(await failureOf(() => backend.rollingUpdate({ template }, context))).toMatchObject({ code: 'busy' });
    expect(writes()).toBe(0);
    await backend.rollingRestart({ interruptBusyHosts: true }, context);
    expect(writes()).toBe(1);
  });

  it('changes the template, and shrinks meanwhile', async () => {
    const { backend, context, state, scaleTo, step, settle } = await setUp({ regional, size: 6 });
    const template = 'global/instanceTemplates/v2';
    await backend.rollingUpdate({ template }, context);
    step();
    expect(await scaleTo(4)).toBe(4);
    settle();
    expect(state.instances.map(({ version }) => version.instanceTemplate)).toEqual(Array(4).fill(template));
  });
});

describe('bad input', () => {
  const good = { project: 'demo', zone: 'us-a', name: 'gpu' };

  it.each([
    [{ zone: undefined }, 'zone'],
    [{ region: 'us' }, 'region'],
    [{ name: 'a/b' }, 'name'],
    [{ endpoint: 'http://127.0.0.1/compute' }, 'endpoint'],
    [{ credentials: {} }, 'credentials'],
    [{ busyHosts: [] }, 'busyHosts'],
    [{ tokenFile: 'token', credentials: { getRequestHeaders() {} } }, 'tokenFile'],
  ])('refuses %j', async (bad, option) => {
    expect(await failureOf(() => mig({ ...good, ...bad }))).toMatchObject({ code: 'invalid-options', path: [option] });
  });

  it.each([NaN, -1, 1.5])('refuses a count of %s', async (count) => {
    const { scaleTo } = await setUp();
    expect(await failureOf(() => scaleTo(count))).toMatchObject({ code: 'invalid-input' });
  });
});

describe.each([false, true])('a queued instance, which has no URL (regional: %s)', (regional) => {
  async function setUpQueued(options) {
    const all = await setUp({ regional }, options);
    all.state.creationError = 'ZONE_RESOURCE_POOL_EXHAUSTED';
    await all.scaleTo(5);
    all.settle();
    for (const one of all.state.instances) if (one.lastAttempt) delete one.instance;
    const deletions = () => all.requests.flatMap(({ body }) => (body?.instances ? [body.instances] : []));
    return { ...all, deletions };
  }

  it('is cancelled by its name', async () => {
    const { backend, context, settle, names, deletions } = await setUpQueued();
    await backend.cancelShortfall(context);
    settle();
    expect(deletions()).toEqual([['gpu-05', 'gpu-04']]);
    expect(names()).toEqual(['gpu-01', 'gpu-02', 'gpu-03']);
  });

  it('goes before a ready one, in a request that holds no URL', async () => {
    const { scaleTo, observe, settle, names, deletions } = await setUpQueued(busyWith([]));
    expect(await scaleTo(2)).toBe(2);
    expect(await observe()).toMatchObject({ requested: 2 });
    settle();
    expect(deletions()).toEqual([['gpu-05', 'gpu-04'], [expect.stringContaining('/instances/gpu-03')]]);
    expect(names()).toEqual(['gpu-01', 'gpu-02']);
  });
});

it('does not cancel an instance at rest for an old error, where its status is left out', async () => {
  const { state, backend, context, writes } = await setUp();
  const lastAttempt = { errors: { errors: [{ code: 'QUOTA_EXCEEDED' }] } };
  Object.assign(state.instances[0], { instanceStatus: undefined, lastAttempt });
  await backend.cancelShortfall(context);
  expect(writes()).toBe(0);
});

it.each([
  [{}, 'compute.zoneOperations.list'],
  [
    { regional: true, autoscaler },
    'compute.regionOperations.list, compute.autoscalers.get, compute.autoscalers.update',
  ],
])('checks %j without a write, and names what it could not verify', async (world, names) => {
  const busyHosts = { busyHosts: () => Promise.reject(new Error('no broker')) };
  const { backend, context, writes } = await setUp(world, { busyHosts });
  expect(await backend.check(context)).toMatchObject([
    { level: 'info', message: expect.stringContaining(names) },
    { level: 'error', code: 'busy-hosts-unread', message: expect.stringContaining('no broker') },
  ]);
  expect(writes()).toBe(0);
});
