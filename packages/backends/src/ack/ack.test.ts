import { backendContract } from '@prescale/core/testing';
import { describe, expect, it, vi } from 'vitest';
import { systemHooks } from '../shared/system-hooks.fixture.js';
import { contextAt, everythingIn, failureOf } from '../shared/context.fixture.js';
import { KEYS, NO_QUOTA, NO_STOCK, startFakeAck } from './fake-ack.fixture.js';
import { ack } from './index.js';

vi.stubEnv('KUBECONFIG', '/no/such/kubeconfig');
vi.stubEnv('ALIBABA_CLOUD_ECS_METADATA_DISABLED', 'true');
const library = vi.hoisted(() => ({ made: vi.fn(), getCredential: vi.fn() }));
vi.mock('@alicloud/credentials', () => {
  class Credential {
    getCredential = library.getCredential;
    constructor(...given) {
      library.made(...given);
    }
  }
  return { default: { default: Credential } };
});

const auto = (min = 3) => ({ autoScaling: { min_instances: min, max_instances: 12 } });
const refusals = ['rate-limited', 'busy', 'permission-denied', 'stockout', 'quota'];

async function setUp(pool = {}, options = {}) {
  const fake = await startFakeAck(pool);
  const notices = [];
  const at = (minute = 0) => ({ ...contextAt(Date.UTC(2026, 0, 5, 0, minute)), emit: (n) => notices.push(n) });
  const said = (code) => notices.filter((notice) => notice.code === code).map(({ message }) => message);
  const ids = () => fake.nodes.map((node) => node.instance_id);
  return { fake, at, said, ids, backend: ack({ ...fake.options, ...options }) };
}

for (const [system, pool] of [
  ['ack', () => ({})],
  ['ack under auto scaling', auto],
]) {
  const start = async () => {
    const { fake, backend } = await setUp(pool());
    return { ...fake, backend };
  };
  describe(`${system} keeps the contract of a backend`, () => {
    for (const { name, run } of backendContract(start, systemHooks(refusals))) it(name, run);
  });
}

describe.each([
  ['without auto scaling', () => ({ size: 5 })],
  ['with auto scaling', () => auto()],
])('removeHosts, %s', (_, pool) => {
  it('removes the named nodes that are idle, once, though the old count is asked for meanwhile', async () => {
    const { fake, backend, at, ids } = await setUp(pool(), { busyHosts: { busyHosts: async () => ['i-2'] } });
    await backend.scaleTo(5, at());
    fake.settle();
    for (let minute = 1; minute < 5; minute++) {
      if (ids().includes('i-4')) await backend.scaleTo(5, at(minute)).catch(({ code }) => expect(code).toBe('busy'));
      await backend.removeHosts(['cn-test.10.0.0.4', 'cn-test.10.0.0.2', 'a-stranger'], at(minute));
      // ACK's autoscaler is slower than a tick to remove a node of its own accord.
      fake.inUse = fake.nodes.filter(({ state }) => state !== 'removing').length;
      fake.step();
    }
    expect(ids()).toEqual(['i-1', 'i-2', 'i-3', 'i-5']);
    expect(await backend.observe(at(5))).toMatchObject({ requested: 4, ready: 4 });
    expect(fake.undrained).toEqual([]);
  });
});

describe('shrinking', () => {
  it('drains failed nodes, then booting ones, and spares subscriptions', async () => {
    const { fake, backend, at, ids } = await setUp({ size: 6 });
    fake.nodes[0].instance_charge_type = 'PrePaid';
    Object.assign(fake.nodes[4], { state: 'initial', node_status: 'Unknown' });
    Object.assign(fake.nodes[5], { state: 'failed', node_status: 'Unknown' });
    expect(await backend.observe(at())).toEqual({ requested: 6, desired: 6, ready: 4, starting: 1 });
    await backend.scaleTo(3, at());
    expect(fake.requests.at(-1).query).toEqual({
      instance_ids: '["i-6","i-5","i-2"]',
      drain_node: 'true',
      release_node: 'true',
    });
    fake.settle();
    expect([ids(), fake.undrained]).toEqual([['i-1', 'i-3', 'i-4'], []]);
  });

  it('spares instances that a user added', async () => {
    const { fake, backend, at, ids } = await setUp();
    fake.nodes.forEach((node, index) => (node.source = index === 0 ? 'ess_attach' : 'ess'));
    expect(await backend.scaleTo(0, at())).toEqual({ accepted: 1 });
    fake.settle();
    expect(ids()).toEqual(['i-1']);
  });

  it('removes only idle nodes, under any of their names, and then waits', async () => {
    const busyHosts = { busyHosts: async () => ['cn-test.10.0.0.1', 'iz3z.internal'] };
    const { fake, backend, at, ids, said } = await setUp({}, { busyHosts });
    expect(await backend.scaleTo(0, at())).toEqual({ accepted: 2 });
    fake.settle();
    expect(await backend.scaleTo(0, at())).toEqual({ accepted: 2 });
    expect([ids(), fake.writes(), said('ack-waiting-for-idle').length]).toEqual([['i-1', 'i-3'], 1, 1]);
  });

  it('warns once for each time that it has to wait', async () => {
    const { backend, at, said } = await setUp({}, { busyHosts: { busyHosts: async () => ['i-1', 'i-2', 'i-3'] } });
    for (const count of [1, 1, 3, 1]) await backend.scaleTo(count, at());
    expect(said('ack-waiting-for-idle')).toHaveLength(2);
  });

  it('removes nothing if it cannot tell which are busy', async () => {
    const { fake, backend, at } = await setUp(
      {},
      { busyHosts: { busyHosts: () => Promise.reject(new Error('down')) } },
    );
    await expect(backend.scaleTo(1, at())).rejects.toThrow('down');
    expect(fake.writes()).toBe(0);
  });

  it.each([true, false])('picks no other node while a removal does not show (answer lost: %s)', async (isLost) => {
    let busy = [];
    const { fake, backend, at, ids } = await setUp({}, { busyHosts: { busyHosts: async () => busy } });
    fake.lagging = true;
    if (isLost) fake.loseNextAnswer();
    await backend.scaleTo(2, at()).catch(() => {});
    busy = ['i-1'];
    expect(await failureOf(() => backend.scaleTo(2, at(1)))).toMatchObject({ code: 'busy' });
    fake.settle();
    expect(await backend.scaleTo(2, at(1))).toEqual({ accepted: 2 });
    expect(ids()).toEqual(['i-2', 'i-3']);
  });

  it('reports a failed drain once, and tries another node', async () => {
    const { fake, backend, at, ids, said } = await setUp();
    fake.undrainable = ['i-1'];
    for (const minute of [0, 1, 2]) {
      await backend.scaleTo(2, at(minute));
      fake.settle();
    }
    expect(said('ack-task-failed')).toEqual([expect.stringContaining('DrainFailed')]);
    expect(ids()).toEqual(['i-1', 'i-3']);
  });

  it('never lowers the size under machines that are on their way', async () => {
    const { fake, backend, at } = await setUp();
    fake.desired = 6;
    expect(await backend.scaleTo(4, at())).toEqual({ accepted: 6 });
    expect(fake.writes()).toBe(0);
  });
});

describe('a shortfall', () => {
  it.each([
    ['stockout', NO_STOCK, {}],
    ['quota', NO_QUOTA, {}],
    ['stockout', NO_STOCK, auto()],
  ])('is reported as %s, and cancelled without touching a node (%#)', async (reason, shortage, pool) => {
    const { fake, backend, at, ids } = await setUp(pool);
    Object.assign(fake, { stock: 1, shortage });
    await backend.scaleTo(7, at());
    expect(await backend.observe(at())).not.toHaveProperty('shortfall');
    fake.step();
    expect(await backend.observe(at())).toMatchObject({ ready: 3, starting: 1, shortfall: { count: 3, reason } });
    await backend.cancelShortfall(at());
    fake.stock = Infinity;
    fake.settle();
    expect(await backend.observe(at())).toMatchObject({ requested: 4, ready: 4, starting: 0 });
    expect(ids()).toEqual(['i-1', 'i-2', 'i-3', 'i-4']);
  });

  it('is not cancelled once the machines have come after all', async () => {
    const { fake, backend, at } = await setUp();
    fake.stock = 0;
    await backend.scaleTo(5, at());
    fake.settle();
    expect((await backend.observe(at())).shortfall.count).toBe(2);
    fake.stock = Infinity;
    fake.settle();
    await backend.cancelShortfall(at());
    expect([fake.writes(), fake.desired]).toEqual([1, 5]);
  });

  it('is found without its task, and withdrawn before any node is drained', async () => {
    const { fake, backend, at } = await setUp();
    Object.assign(fake, { desired: 5, stock: 0 });
    expect(await backend.observe(at())).toMatchObject({ starting: 2 });
    expect(await backend.observe(at(10))).toMatchObject({ starting: 0, shortfall: { count: 2 } });
    expect(await backend.scaleTo(1, at(10))).toEqual({ accepted: 3 });
    fake.settle();
    expect(await backend.scaleTo(1, at(11))).toEqual({ accepted: 1 });
    fake.settle();
    expect(fake).toMatchObject({ undrained: [], nodes: { length: 1 } });
  });

  it('includes nodes that failed for lack of stock, which are removed by name', async () => {
    const { fake, backend, at, ids } = await setUp();
    Object.assign(fake.nodes[1], { state: 'failed', node_status: 'Unknown', error_message: NO_STOCK.code });
    expect((await backend.observe(at())).shortfall).toMatchObject({ count: 1, reason: 'stockout' });
    await backend.cancelShortfall(at());
    fake.settle();
    expect(ids()).toEqual(['i-1', 'i-3']);
  });
});

describe('stuck orders beside a busy node', () => {
  async function setUpStuck() {
    const busy = ['i-1'];
    const all = await setUp({}, { busyHosts: { busyHosts: async () => busy } });
    const { fake, backend, at } = all;
    fake.stock = 0;
    await backend.scaleTo(6, at());
    fake.settle();
    await backend.cancelShortfall(at());
    return { ...all, busy };
  }

  it('no longer count, and the size is not lowered, as ACK could then take any node', async () => {
    const { fake, backend, at } = await setUpStuck();
    expect(await backend.observe(at())).toEqual({ requested: 3, desired: 3, ready: 3, starting: 0 });
    expect([fake.desired, fake.writes()]).toEqual([6, 1]);
  });

  it.each(['scaleTo', 'release'])('have their machines removed by %s as they come', async (method) => {
    const { fake, backend, at, ids } = await setUpStuck();
    for (const stock of [1, 2]) {
      fake.stock = stock;
      fake.step();
      expect(await backend.observe(at())).toMatchObject({ requested: 3, unsettled: true });
      await (method === 'release' ? backend.release(at()) : backend.scaleTo(3, at()));
      fake.step();
    }
    expect([ids(), fake.desired, fake.undrained]).toEqual([['i-1', 'i-2', 'i-3'], 3, []]);
  });

  it('keep no idle node from going, and count again when they are needed', async () => {
    const { fake, backend, at, ids } = await setUpStuck();
    expect(await backend.scaleTo(1, at())).toEqual({ accepted: 1 });
    fake.settle();
    expect(ids()).toEqual(['i-1']);
    expect(await backend.scaleTo(3, at())).toEqual({ accepted: 3 });
    expect(await backend.observe(at())).toMatchObject({ requested: 3, shortfall: { count: 2 } });
  });

  it('are withdrawn once the pool is idle', async () => {
    const { fake, backend, at, busy } = await setUpStuck();
    busy.pop();
    await backend.release(at());
    expect(fake.desired).toBe(3);
  });
});

describe('a list of nodes that comes in part', () => {
  async function setUpPartial() {
    const all = await setUp({ size: 6 });
    const { fake } = all;
    fake.intercept = ({ action, query }) => {
      const detail = { status: { state: 'active' }, scaling_group: { desired_size: fake.desired } };
      if (action === 'DescribeClusterNodePoolDetail') return [200, detail];
      if (query.pageNumber === '2') return [200, { nodes: [], page: { total_count: 6 } }];
    };
    return all;
  }

  it('is not taken for orders that are stuck', async () => {
    const { fake, backend, at } = await setUpPartial();
    await backend.observe(at());
    await backend.cancelShortfall(at(30));
    expect(fake.writes()).toBe(0);
  });

  it('costs no listed node its place for one that is not', async () => {
    const { backend, at } = await setUpPartial();
    expect(await backend.scaleTo(4, at())).toEqual({ accepted: 6 });
  });
});

describe('under auto scaling', () => {
  it('holds the floor while a busy node cannot be marked', async () => {
    const busy = ['i-1'];
    const { fake, backend, at, said } = await setUp(auto(), { busyHosts: { busyHosts: async () => busy } });
    await backend.scaleTo(8, at());
    fake.settle();
    await backend.release(at());
    expect(await backend.scaleTo(4, at())).toEqual({ accepted: 8 });
    expect(said('ack-busy-hosts-ignored')).toHaveLength(1);
    busy.pop();
    expect(await backend.scaleTo(4, at())).toEqual({ accepted: 4 });
  });

  it('keeps the floor between the original and the maximum', async () => {
    const { fake, backend, at, said } = await setUp(auto());
    expect(await backend.scaleTo(50, at())).toEqual({ accepted: 12 });
    fake.settle();
    expect(await backend.scaleTo(0, at())).toEqual({ accepted: 3 });
    expect(await backend.observe(at())).toMatchObject({ requested: 3, desired: 12, min: 3, max: 12 });
    expect(said('ack-original-assumed')).toHaveLength(1);
  });

  it('hands back the configured original after a restart, once', async () => {
    const { fake, backend, at } = await setUp(auto(9), { originalMinNodes: 2 });
    await backend.release(at());
    await backend.release(at());
    expect([fake.autoScaling, fake.writes()]).toEqual([{ enable: true, min_instances: 2, max_instances: 12 }, 1]);
  });

  it("takes an edit for the user's new minimum, but not its own unanswered write", async () => {
    const { fake, backend, at } = await setUp(auto());
    fake.loseNextAnswer();
    await failureOf(() => backend.scaleTo(8, at()));
    expect(await backend.observe(at())).toMatchObject({ requested: 8, min: 3 });
    fake.autoScaling.min_instances = 5;
    expect(await backend.observe(at())).toMatchObject({ requested: 5, min: 5 });
  });
});

describe('failures', () => {
  it.each([
    [[400, { Code: 'Throttling' }, { 'x-acs-retry-after': '1500' }], { code: 'rate-limited', retryAfterMs: 1500 }],
    [[403, {}], { code: 'permission-denied', message: expect.stringContaining('cs:DescribeClusterNodes') }],
    [[404, { code: 'ErrorClusterNotFound' }], { code: 'not-found' }],
    [[502, '<html>'], { code: 'unavailable' }],
    [[200, '<html>'], { code: 'invalid-response' }],
    [[200, {}], { code: 'invalid-response' }],
    [[302, {}, { location: '/elsewhere' }], { code: 'invalid-response' }],
  ])('classes the answer %j', async (answer, expected) => {
    const { fake, backend, at } = await setUp();
    fake.intercept = () => answer;
    expect(await failureOf(() => backend.observe(at()))).toMatchObject(expected);
  });

  it('still observes when tasks cannot be read', async () => {
    const { fake, backend, at, said } = await setUp();
    fake.intercept = ({ action }) => (action === 'DescribeTaskInfo' ? [403, {}] : undefined);
    await backend.scaleTo(4, at());
    expect(await backend.observe(at())).toMatchObject({ requested: 4, starting: 1 });
    expect(said('ack-task-unread')).toHaveLength(1);
  });

  it.each([
    ['an echo', async () => KEYS],
    ['a wrong secret', async () => ({ ...KEYS, accessKeySecret: 'wrong' })],
    ['a failing provider', () => Promise.reject(new Error(JSON.stringify(KEYS)))],
  ])('shows no secret after %s', async (_, getCredential) => {
    const { fake, backend, at } = await setUp({}, { credentials: { getCredential } });
    fake.intercept = () => [403, { message: `${JSON.stringify(KEYS)} ${encodeURIComponent(KEYS.securityToken)}` }];
    const error = await failureOf(() => backend.observe(at()));
    expect(error.code).toBe('permission-denied');
    expect(everythingIn(error)).not.toMatch(/testKeyId|testSecret|test(\/|%2F)Token/);
  });

  it.each([
    { region: 'a.b/c' },
    { clusterId: '..' },
    { endpoint: 'http://127.0.0.1/path' },
    { credentials: KEYS },
    { busyHosts: [] },
    { originalMinNodes: -1 },
  ])('refuses the option %j', async (wrong) => {
    const error = await failureOf(() => ack({ region: 'cn-test', clusterId: 'c1', nodePoolId: 'np1', ...wrong }));
    expect(error).toMatchObject({ code: 'invalid-options', path: Object.keys(wrong) });
  });

  it.each([NaN, -1, 1.5])('refuses the count %s', async (count) => {
    const { backend, at } = await setUp();
    expect(await failureOf(() => backend.scaleTo(count, at()))).toMatchObject({ code: 'invalid-input' });
  });
});

describe('credentials', () => {
  it('makes the default chain on first use, and asks it for every request', async () => {
    library.getCredential.mockResolvedValue(KEYS);
    const { fake, backend, at } = await setUp({}, { credentials: undefined });
    expect(library.made).not.toHaveBeenCalled();
    await backend.observe(at());
    expect(library.made.mock.calls).toEqual([[]]);
    expect(library.getCredential).toHaveBeenCalledTimes(fake.requests.length);
  });

  it('gives up on a provider that hangs', async () => {
    const { backend } = await setUp({}, { credentials: { getCredential: () => new Promise(() => {}) } });
    const controller = new AbortController();
    const failure = failureOf(() => backend.observe(contextAt(0, controller.signal)));
    await new Promise(setImmediate);
    controller.abort();
    expect(await failure).toMatchObject({ code: 'aborted' });
  });
});

it('checks without a write, and names the actions that it could not verify', async () => {
  const { backend, fake, at } = await setUp();
  const note = { level: 'info', message: expect.stringContaining('cs:ModifyClusterNodePool') };
  expect(await backend.check(at())).toMatchObject([note]);
  expect(fake.writes()).toBe(0);
});
