import { createAutoscaler, spill } from '@prescale/core';
import { backendContract, createVirtualClock } from '@prescale/core/testing';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { contextAt, everythingIn, failureOf } from '../shared/context.fixture.js';
import { systemHooks } from '../shared/system-hooks.fixture.js';
import { KEYS, NO_STOCK, START, startFakeAws } from './fake-aws.fixture.js';
import { asg } from './index.js';

// So that no cluster or profile of this machine's is found.
vi.stubEnv('KUBECONFIG', '/no/such/kubeconfig');
vi.stubEnv('AWS_CONFIG_FILE', '/no/such/config');
vi.stubEnv('AWS_SHARED_CREDENTIALS_FILE', '/no/such/credentials');

const withPolicy = { policy: true, min: 3 };
const EKS = { 'eks:cluster-name': 'prod', 'eks:nodegroup-name': 'l4', 'k8s.io/cluster-autoscaler/enabled': 'true' };
const asNodeGroup = { name: undefined, cluster: 'prod', nodeGroup: 'l4' };

async function setUp(world = {}, options = {}) {
  const fake = await startFakeAws(world);
  const [busy, notices] = [[], []];
  const restart = (more = {}) =>
    asg({ ...fake.options, busyHosts: { busyHosts: async () => busy }, ...options, ...more });
  const backend = restart();
  const at = () => ({ ...contextAt(fake.now), emit: (notice) => notices.push(notice) });
  const observe = () => backend.observe(at());
  const scaleTo = async (count) => (await backend.scaleTo(count, at())).accepted;
  /** As the loop does. */
  async function pursue(count, ticks = 3) {
    for (let tick = 0; tick < ticks; tick++, fake.step()) {
      const { requested, unsettled } = await observe();
      if (requested !== count || unsettled) await scaleTo(count);
    }
  }
  const said = (code) => notices.filter((notice) => notice.code === code).map(({ message }) => message);
  return { fake, backend, restart, busy, at, observe, scaleTo, pursue, said };
}

describe.each([
  ['A group', {}, { busyHosts: undefined }],
  ['A group with a scaling policy', withPolicy, {}],
  ['A node group of EKS with no autoscaler', { tags: EKS }, { ...asNodeGroup, autoscaler: false }],
])('%s keeps the contract of a backend', (_, world, options) => {
  const start = () => setUp(world, options).then(({ fake, backend }) => ({ ...fake, backend }));
  const hooks = systemHooks(['rate-limited', 'busy', 'permission-denied', 'quota', 'unavailable']);
  for (const { name, run } of backendContract(start, hooks)) it(name, run);
});

describe('capacity', () => {
  it('counts by lifecycle and health, and keeps a state that it does not know', async () => {
    const { fake, observe } = await setUp({ min: 1 });
    for (const state of ['Pending:Wait', 'Novel', 'Standby', 'Warmed:Stopped', 'Terminating:Wait']) fake.launch(state);
    fake.instances[0].HealthStatus = 'Unhealthy';
    fake.desired = 6;
    expect(await observe()).toEqual({ requested: 6, desired: 6, ready: 2, starting: 3, min: 1, max: 12 });
  });

  it("stays within the group's bounds", async () => {
    const { fake, scaleTo } = await setUp({ min: 2 });
    expect([await scaleTo(0), await scaleTo(50), fake.desired]).toEqual([2, 12, 12]);
  });

  it.each([
    { DesiredCapacityType: 'vcpu' },
    { MixedInstancesPolicy: { LaunchTemplate: { Overrides: [{ InstanceType: 'g6.12xlarge', WeightedCapacity: 4 }] } } },
  ])('refuses a group that does not count instances: %j', async (extra) => {
    const { fake, observe } = await setUp();
    fake.extra = extra;
    expect(await failureOf(observe)).toMatchObject({ code: 'unsupported-target' });
  });

  it('refuses to take nodes for plain instances', async () => {
    const { observe } = await setUp({ tags: EKS });
    expect(await failureOf(observe)).toMatchObject({ code: 'invalid-options', path: ['nodeLabels'] });
  });

  it.each([{ name: 'other' }, { ...asNodeGroup, nodeGroup: 'other' }])('finds no group for %j', async (options) => {
    const { observe } = await setUp({ tags: EKS }, options);
    expect(await failureOf(observe)).toMatchObject({ code: 'not-found', message: expect.stringContaining('other') });
  });
});

describe('shrinking', () => {
  it('takes unhealthy instances, then booting ones, then those of the largest zone', async () => {
    const { fake, scaleTo } = await setUp({ size: 6 });
    const ids = fake.ids();
    fake.instances[0].HealthStatus = 'Unhealthy';
    fake.instances[2].LifecycleState = 'Pending';
    await scaleTo(3);
    expect([fake.ended, fake.desired]).toEqual([[ids[0], ids[2], ids[5]], 3]);
  });

  it("spares busy instances under any of their names, and an operator's protected one, and then waits", async () => {
    const { fake, busy, pursue, said } = await setUp({ size: 6 });
    const ids = fake.ids();
    busy.push(ids[0], 'ip-10-0-0-2.ec2.internal', '10.0.0.3', 'a-stranger');
    fake.instances[3].ProtectedFromScaleIn = true;
    await pursue(0);
    expect([fake.ids(), said('asg-waiting-for-idle').length]).toEqual([ids.slice(0, 4), 1]);
    busy.length = 0;
    await pursue(0);
    expect([fake.ids(), fake.protectedIds(), fake.ourTags()]).toEqual([[ids[3]], [ids[3]], {}]);
  });

  it('terminates nothing while a busy address cannot be looked up, and still grows', async () => {
    const { fake, busy, scaleTo } = await setUp();
    busy.push('ip-10-0-0-1');
    fake.intercept = ({ Action }) => (Action === 'DescribeInstances' ? { status: 403, body: '' } : undefined);
    expect(await failureOf(() => scaleTo(0))).toMatchObject({
      message: expect.stringContaining('ec2:DescribeInstances'),
    });
    expect([await scaleTo(4), fake.ended]).toEqual([4, []]);
  });

  it.each([true, false])('terminates no more while a termination does not show (answer lost: %s)', async (isLost) => {
    const { fake, scaleTo, pursue } = await setUp();
    fake.lag();
    if (isLost) fake.loseNextAnswer();
    await scaleTo(2).catch(() => {});
    expect(await failureOf(() => scaleTo(2))).toMatchObject({ code: 'busy' });
    fake.step();
    await pursue(2);
    expect([fake.desired, fake.ended.length]).toEqual([2, 1]);
  });

  it('counts the terminations that went through before it was throttled', async () => {
    const { fake, scaleTo, pursue } = await setUp({ size: 5 });
    fake.lag();
    fake.intercept = ({ Action }) =>
      /^Term/.test(Action) && fake.ended.length > 0 ? [400, 'Throttling', ''] : undefined;
    expect(await failureOf(() => scaleTo(2))).toMatchObject({ message: expect.stringContaining('Only 1 of 3') });
    fake.intercept = () => undefined;
    expect(await failureOf(() => scaleTo(2))).toMatchObject({ code: 'busy' });
    fake.settle();
    await pursue(2);
    expect([fake.desired, fake.ended.length]).toEqual([2, 3]);
  });

  it.each([
    [{}, 4],
    [withPolicy, 4],
    [{ min: 5, size: 5 }, 5],
  ])('removes a named idle instance once, and has it replaced only at the minimum (%j)', async (world, left) => {
    const { fake, backend, busy, pursue, at, observe } = await setUp(world);
    await pursue(5);
    const [idle, working] = fake.ids();
    busy.push(working);
    for (let call = 0; call < 3; call++, fake.step()) await backend.removeHosts([idle, working], at());
    expect(fake.ended).toEqual([idle]);
    expect(await observe()).toMatchObject({ requested: left, ready: left });
  });
});

describe('a launch that fails', () => {
  it.each([
    ['stockout', NO_STOCK],
    ['stockout', 'Could not launch Spot Instances. UnfulfillableCapacity - Unable to fulfill capacity.'],
    ['quota', 'You have requested more vCPU capacity than your current vCPU limit of 32 allows.'],
    ['quota', 'Max spot instance count exceeded. Launching EC2 instance failed.'],
    ['unschedulable', 'InsufficientFreeAddressesInSubnet - There are not enough free addresses.'],
  ])('is a shortfall for %s: %s', async (reason, message) => {
    const { fake, pursue, restart, at } = await setUp();
    Object.assign(fake, { stock: 1, launchFailure: message });
    await pursue(7, 1);
    expect(await restart().observe(at())).toMatchObject({
      ready: 3,
      starting: 1,
      shortfall: { count: 3, reason, message },
    });
  });

  it.each([
    ['alone', {}, {}],
    ['beside the Cluster Autoscaler', { min: 3, tags: EKS }, asNodeGroup],
  ])('is cancelled %s, so that nothing comes later, and says nothing of the next order', async (_, world, options) => {
    const { fake, backend, pursue, observe, scaleTo, at } = await setUp(world, options);
    fake.stock = 1;
    await pursue(7);
    await backend.cancelShortfall(at());
    fake.stock = Infinity;
    await pursue(4);
    expect([fake.desired, fake.ids().length, fake.ended, fake.protectedIds()]).toEqual([4, 4, [], []]);
    await scaleTo(6);
    expect(await observe()).not.toHaveProperty('shortfall');
  });

  it('costs no instance that was there, if the order is filled just as it is cancelled', async () => {
    const { fake, backend, pursue, scaleTo, at } = await setUp({}, { busyHosts: undefined });
    const before = fake.ids();
    fake.stock = 0;
    await pursue(5);
    fake.intercept = ({ Action }) => void (Action === 'SetDesiredCapacity' && fake.launch());
    await backend.cancelShortfall(at());
    await scaleTo(3);
    await pursue(3);
    expect([fake.ids(), fake.protectedIds(), fake.ourTags()]).toEqual([before, [], {}]);
  });

  it('is known at once where launches are suspended', async () => {
    const { fake, scaleTo, observe } = await setUp();
    fake.extra = { SuspendedProcesses: [{ ProcessName: 'Launch' }] };
    await scaleTo(5);
    expect((await observe()).shortfall).toMatchObject({ count: 2, message: expect.stringContaining('suspended') });
  });

  it('stands while the activities cannot be read, which is said once', async () => {
    const { fake, pursue, observe, said } = await setUp();
    fake.stock = 0;
    await pursue(5, 2);
    fake.refuse('DescribeScalingActivities', 'rate-limited');
    await pursue(5, 2);
    expect([(await observe()).shortfall.count, said('asg-activities-unread').length]).toEqual([2, 1]);
  });

  it('spills to a second group, and leaves nothing stuck', async () => {
    const groups = [await startFakeAws(), await startFakeAws({ size: 0 })];
    const backend = spill({ backends: groups.map(({ options }) => asg(options)) });
    const clock = createVirtualClock(START);
    const demand = { kind: 'arrivals', read: async ({ now }) => ({ time: now, value: 100 }) };
    const loop = createAutoscaler({ demand, capacityPerReplica: 1, maxReplicas: 10, backend, clock });
    groups[0].stock = 0;
    for (let minute = 0; minute < 6; minute++) {
      expect((await loop.tick()).errors).toEqual([]);
      for (const group of groups) group.step();
      clock.set(groups[0].now);
    }
    expect(groups.map(({ desired, ids }) => [desired, ids().length])).toEqual([
      [3, 3],
      [7, 7],
    ]);
  });
});

describe('beside a scaling policy', () => {
  it('moves only the minimum, and protects the busy instances before it falls', async () => {
    const { fake, busy, pursue, observe } = await setUp(withPolicy);
    await pursue(8);
    busy.push(...fake.ids().slice(0, 5));
    await pursue(0);
    expect(fake.ids()).toEqual(busy);
    expect(await observe()).toMatchObject({ isFloor: true, requested: 3, ready: 5, min: 3, max: 12 });
    expect(fake.actions.filter((action) => /^(SetDesired|Terminate)/.test(action))).toEqual([]);
  });

  it('holds the floor while they cannot be protected', async () => {
    const { fake, busy, pursue, said } = await setUp(withPolicy);
    await pursue(8);
    busy.push(fake.ids()[0]);
    fake.refuse('SetInstanceProtection', 'permission-denied');
    await pursue(3);
    expect([fake.min, fake.ended]).toEqual([8, []]);
    expect(said('asg-busy-hosts-at-risk')).toEqual([
      expect.stringContaining('Grant autoscaling:SetInstanceProtection'),
    ]);
  });

  it('hands back across restarts, and leaves no trace on a large group', async () => {
    const { fake, busy, pursue, restart, at, observe } = await setUp({ ...withPolicy, max: 100 });
    await pursue(70);
    busy.push(...fake.ids().slice(0, 60));
    await restart().release(at());
    fake.step();
    // One call protects some and clears others.
    busy.splice(0, 30, fake.launch('InService'));
    await restart().scaleTo(3, at());
    expect([fake.min, fake.protectedIds().sort()]).toEqual([3, busy.toSorted()]);
    busy.length = 0;
    for (let call = 0; call < 2; call++, fake.step()) await restart().release(at());
    expect([fake.protectedIds(), fake.tags]).toEqual([[], {}]);
    expect(await observe()).toEqual({
      isFloor: true,
      requested: 3,
      desired: 3,
      ready: 3,
      starting: 0,
      min: 3,
      max: 100,
    });
  });

  it("takes an edit for the user's new minimum, but not its own unanswered write", async () => {
    const { fake, scaleTo, restart, at } = await setUp(withPolicy);
    fake.loseNextAnswer();
    await failureOf(() => scaleTo(8));
    expect(await restart().observe(at())).toMatchObject({ requested: 8, min: 3 });
    fake.min = 5;
    expect(await restart().observe(at())).toMatchObject({ requested: 5, min: 5 });
  });

  it('grows though it may not write a tag, and says so', async () => {
    const { fake, scaleTo, said } = await setUp(withPolicy);
    fake.refuse('CreateOrUpdateTags', 'permission-denied');
    expect([await scaleTo(8), await scaleTo(0), said('asg-original-assumed').length]).toEqual([8, 3, 1]);
  });

  it("takes the Cluster Autoscaler's tag at its word, and warns where EKS set it and no cluster can be asked", async () => {
    const own = await setUp({ tags: { 'k8s.io/cluster-autoscaler/enabled': 'true' } }, { nodeLabels: { pool: 'l4' } });
    const managed = await setUp({ tags: EKS }, asNodeGroup);
    for (const { pursue } of [own, managed]) await pursue(5);
    expect([own.fake.min, own.said('asg-autoscaler-assumed')]).toEqual([5, []]);
    expect([managed.fake.min, managed.said('asg-autoscaler-assumed')]).toEqual([
      5,
      [expect.stringContaining('never shrinks')],
    ]);
  });

  it('restores the minimum once it is told that there is no autoscaler', async () => {
    const { fake, pursue, restart, at } = await setUp({ min: 1, tags: EKS }, asNodeGroup);
    await pursue(6);
    const backend = restart({ autoscaler: false });
    for (let tick = 0; tick < 2; tick++, fake.step()) await backend.scaleTo(2, at());
    expect([fake.min, fake.desired, fake.ourTags()]).toEqual([1, 2, {}]);
  });
});

it('ends no busy instance and passes no order, whatever is lost, late, throttled or out of stock', async () => {
  const fault = fc.constantFrom('none', 'lost', 'late', 'lost and late', 'throttled', 'stockout');
  const tick = fc.record({ count: fc.integer({ min: 0, max: 9 }), fault, working: fc.nat(511) });
  const property = fc.asyncProperty(
    fc.boolean(),
    fc.array(tick, { minLength: 8, maxLength: 8 }),
    async (policy, ticks) => {
      const { fake, backend, busy, at, pursue, scaleTo } = await setUp({ policy });
      for (const { count, fault, working } of ticks) {
        const serving = fake.instances.filter(({ LifecycleState }) => LifecycleState === 'InService');
        busy.splice(
          0,
          Infinity,
          ...serving.flatMap(({ InstanceId }, index) => (working & (1 << index) ? [InstanceId] : [])),
        );
        const before = fake.desired;
        fake.stock = fault === 'stockout' ? 0 : Infinity;
        fake.refuseWrites(fault === 'throttled' ? 'rate-limited' : undefined);
        if (fault.includes('lost')) fake.loseNextAnswer();
        if (fault.includes('late')) fake.lag();
        for (let attempt = 0; attempt < 2; attempt++) await scaleTo(count).catch(() => {});
        expect(fake.desired).toBeGreaterThanOrEqual(Math.min(before, count));
        expect(fake.desired).toBeLessThanOrEqual(Math.max(before, count));
        await backend.cancelShortfall(at()).catch(() => {});
        // A policy may end a busy instance for as long as AWS refuses to protect it.
        const ended = [...fake.ended];
        fake.step();
        expect((policy && fault === 'throttled' ? ended : fake.ended).filter((id) => busy.includes(id))).toEqual([]);
      }
      busy.length = 0;
      Object.assign(fake, { stock: Infinity, intercept: () => undefined });
      for (let tick = 0; tick < 4; tick++) await pursue(4, 1).catch(() => fake.step());
      expect([fake.desired, fake.ids().length, fake.protectedIds()]).toEqual([4, 4, []]);
    },
  );
  await fc.assert(property, { seed: 17, numRuns: 12 });
});

describe('failures', () => {
  it.each([
    [[500, 'ResourceContention', 'Busy'], 'busy'],
    [[400, 'ValidationError', 'No'], 'invalid-options'],
    [[403, 'ExpiredToken', 'Too old'], 'permission-denied'],
    [{ status: 502, body: '<html><hr></html>' }, 'unavailable'],
    [{ status: 302, body: '' }, 'invalid-response'],
    [{ body: 'plain words' }, 'invalid-response'],
    [{ body: '' }, 'invalid-response'],
  ])('classes the answer %j, and sends nothing twice', async (answer, code) => {
    const { fake, observe } = await setUp();
    fake.intercept = () => answer;
    expect(await failureOf(observe)).toMatchObject({ code });
    expect(fake.actions).toHaveLength(1);
  });

  it.each([
    ['an echo', async () => KEYS],
    ['a failing provider', () => Promise.reject(new Error(JSON.stringify(KEYS)))],
  ])('shows no secret after %s', async (_, credentials) => {
    const { fake, observe } = await setUp({}, { credentials });
    fake.intercept = () => [
      403,
      'AccessDenied',
      `${KEYS.accessKeyId} ${KEYS.sessionToken} ${encodeURIComponent(KEYS.sessionToken)}`,
    ];
    const error = await failureOf(observe);
    expect(error.code).toBe('permission-denied');
    expect(everythingIn(error)).not.toMatch(/ASIATESTKEY|testSecret|test(\/|%2F)Token/);
  });

  it.each([
    [{ region: 'a.b/c' }, 'region'],
    [{ name: undefined }, 'name'],
    [{ nodeGroup: 'l4' }, 'name'],
    [{ name: undefined, nodeGroup: 'l4' }, 'cluster'],
    [{ name: undefined, cluster: 'prod' }, 'nodeGroup'],
    [{ nodeLabels: {} }, 'nodeLabels'],
    [{ endpoint: 'http://127.0.0.1/path' }, 'endpoint'],
    [{ credentials: KEYS }, 'credentials'],
    [{ busyHosts: [] }, 'busyHosts'],
  ])('refuses the options %j', async (wrong, option) => {
    const error = await failureOf(() => asg({ region: 'us-east-1', name: 'gpu', ...wrong }));
    expect(error).toMatchObject({ code: 'invalid-options', path: [option] });
  });
});

it('checks without a write, and says what it may not read', async () => {
  const { fake, backend, at } = await setUp({ tags: EKS }, asNodeGroup);
  fake.refuse('DescribeScalingActivities', 'permission-denied');
  const codes = ['permissions-unverified', 'asg-activities-unread', 'busy-hosts-read'];
  expect((await backend.check(at())).map(({ code }) => code)).toEqual(codes);
  expect([fake.writes(), backend.nodeLabels]).toEqual([0, { 'eks.amazonaws.com/nodegroup': 'l4' }]);
});
