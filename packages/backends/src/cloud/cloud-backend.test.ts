import { describe, expect, it, vi } from 'vitest';
import { contextAt, failureOf } from '../shared/context.fixture.js';
import { cloudBackend } from './index.js';

vi.stubEnv('KUBECONFIG', '/no/such/kubeconfig');

const shortage = { reason: 'stockout', message: 'Sold out' };

/** Only the calls that a cloud must have. */
class Plain {
  name = 'acme';
  group = { size: 3, machines: ['a', 'b', 'c'].map((id) => ({ id, phase: 'ready' })) };
  async read() {
    return structuredClone(this.group);
  }
  async resize(size) {
    this.group.size = size;
  }
  async remove(machines) {
    this.group.machines = this.group.machines.filter(({ id }) => !machines.some((one) => one.id === id));
    this.group.size -= machines.length;
  }
}

function setUp(fields = {}, more = {}) {
  const [cloud, busy, context] = [Object.assign(new Plain(), more), [], contextAt()];
  const group = Object.assign(cloud.group, fields);
  const backend = cloudBackend(cloud, { busyHosts: { busyHosts: async () => busy } });
  return { group, busy, context, backend, ids: () => group.machines.map(({ id }) => id) };
}

it.each([{}, { nodeLabels: { pool: 'gpu' } }])('takes a cloud that is a class, with %j', async (more) => {
  const { backend, busy, context, ids } = setUp({}, more);
  busy.push('a');
  expect([await backend.scaleTo(0, context), ids()]).toEqual([{ accepted: 1 }, ['a']]);
});

describe('orders that have no machine', () => {
  it('are a shortfall in a shortage, and are withdrawn from an idle group', async () => {
    const { backend, group, context } = setUp({ size: 5, shortage });
    expect(await backend.observe(context)).toMatchObject({ starting: 0, shortfall: { count: 2, ...shortage } });
    await backend.cancelShortfall(context);
    expect(group.size).toBe(3);
  });

  it('are only given up beside a busy machine, and theirs go by name as they come', async () => {
    const { backend, group, busy, context, ids } = setUp({ size: 5, shortage });
    busy.push('a');
    await backend.cancelShortfall(context);
    expect([group.size, await backend.observe(context)]).toEqual([
      5,
      { requested: 3, desired: 3, ready: 3, starting: 0 },
    ]);
    group.machines.push({ id: 'd', phase: 'starting' });
    await backend.scaleTo(3, context);
    expect(ids()).toEqual(['a', 'b', 'c']);
  });
});

describe('under an autoscaler', () => {
  const steered = { isAutoscaled: true, min: 1, max: 9 };

  it('holds the floor beside a busy machine that it cannot protect, and warns that a restart keeps it', async () => {
    const { backend, group, busy, context } = setUp(steered, { setMinimum: async (min) => (group.min = min) });
    await backend.scaleTo(3, context);
    busy.push('a');
    expect(await backend.scaleTo(0, context)).toEqual({ accepted: 3 });
    busy.pop();
    expect(await backend.scaleTo(0, context)).toEqual({ accepted: 1 });
    expect(context.notices.map(({ code }) => code)).toEqual(['acme-original-assumed', 'acme-busy-hosts-at-risk']);
  });

  it('names the call that is missing', async () => {
    const { backend, context } = setUp(steered);
    expect(await failureOf(() => backend.scaleTo(3, context))).toMatchObject({
      code: 'unsupported-target',
      message: expect.stringContaining('setMinimum'),
    });
  });
});

it.each([{ size: undefined }, { machines: undefined }, { min: 1.5 }, { machines: [{ id: 'a', phase: 'up' }] }])(
  'refuses a reading with %j',
  async (fields) => {
    const { backend, context } = setUp(fields);
    expect(await failureOf(() => backend.observe(context))).toMatchObject({ code: 'invalid-response' });
  },
);

it.each([
  [{ remove: undefined }, {}, 'remove'],
  [{ name: undefined }, {}, 'name'],
  [{ nodeLabels: {} }, {}, 'nodeLabels'],
  [{}, { originalMinNodes: -1 }, 'originalMinNodes'],
  [{}, { busyHosts: [] }, 'busyHosts'],
])('refuses a cloud with %j and the options %j', async (more, options, option) => {
  const error = await failureOf(() => cloudBackend(Object.assign(new Plain(), more), options));
  expect(error).toMatchObject({ code: 'invalid-options', path: [option] });
});
