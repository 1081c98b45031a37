import { describe, expect, it } from 'vitest';
import { createAutoscaler } from '../create-autoscaler.js';
import { PrescaleError } from '../errors.js';
import { createVirtualClock } from '../simulate/virtual-clock.js';
import { spill } from './spill.js';

const MINUTE = 60_000;

/** A region whose orders are ready a tick later, as far as its `stock` goes. The rest stay stuck. */
function region(settings = {}) {
  const it = { requested: 0, ready: 0, stock: Infinity, orders: [], ...settings };
  it.backend = {
    async observe() {
      if (it.isDown) throw new PrescaleError('unavailable', 'down');
      const stuck = Math.max(0, it.requested - it.stock);
      const shortfall =
        stuck > 0 ? { count: stuck, reason: it.reason ?? 'stockout', message: 'no machines' } : undefined;
      const { requested, ready, max } = it;
      return {
        requested,
        desired: requested,
        ready,
        starting: requested - ready - stuck,
        max,
        shortfall,
        unsettled: it.callsLeft > 0,
      };
    },
    async scaleTo(count, { now }) {
      if (count > it.requested) it.orders.push(now / MINUTE);
      if (it.refusal && count > it.requested) throw new PrescaleError(it.refusal, 'refused');
      it.requested = count;
      it.callsLeft--;
      it.ready = Math.min(it.ready, count);
      it.onWrite?.();
      return { accepted: count };
    },
    cancelShortfall: async () => void (it.requested = Math.min(it.requested, it.stock)),
  };
  return it;
}

/** The minutes between orders are `waits` times a factor in `jitter`, up to the next tick. */
function expectWaits(orders, waits, [least, most]) {
  for (const [i, wait] of waits.entries()) {
    expect(orders[i + 1] - orders[i]).toBeGreaterThanOrEqual(least * wait);
    expect(orders[i + 1] - orders[i]).toBeLessThanOrEqual(Math.ceil(most * wait));
  }
}

function start(regions, backend = spill({ backends: regions.map((one) => one.backend) })) {
  const clock = createVirtualClock(0);
  let need = 0;
  const demand = { kind: 'arrivals', read: async ({ now }) => ({ time: now, value: need }) };
  const exactly = { targetUtilization: 1, quantile: 0.5, releaseQuantile: 0.5, releaseAfter: '0s' };
  const loop = createAutoscaler({ demand, backend, clock, capacityPerReplica: 1, maxReplicas: 10, ...exactly });
  const world = { events: [], most: 0, counts: () => regions.map(({ requested }) => requested) };
  loop.events$.subscribe(({ code }) => world.events.push(code));
  const note = () =>
    (world.most = Math.max(
      world.most,
      world.counts().reduce((a, b) => a + b),
    ));
  for (const one of regions) one.onWrite ??= note;
  world.run = async (replicas, minutes) => {
    need = replicas;
    for (let i = 0; i < minutes; i++) {
      world.frame = await loop.tick();
      note();
      for (const one of regions) one.ready = Math.min(one.requested, one.stock);
      clock.set(clock.now() + MINUTE);
    }
  };
  return world;
}

describe('spill', () => {
  it('gets from the second region what the first lacks, within the maximum, and leaves nothing stuck', async () => {
    const regions = [region({ stock: 4 }), region(), region()];
    const world = start(regions);
    await world.run(50, 4);
    expect(regions.map(({ ready }) => ready)).toEqual([4, 6, 0]);
    expect(world.counts()).toEqual([4, 6, 0]);
    expect(world.most).toBe(10);
    expect(world.events).toEqual(expect.arrayContaining(['shortfall', 'spilled']));
  });

  it('withdraws what is stuck even when the need for it has passed', async () => {
    const world = start([region({ stock: 4 }), region()]);
    await world.run(10, 1);
    await world.run(4, 1);
    expect(world.counts()).toEqual([4, 0]);
  });

  it('releases the least preferred first, and returns to the first once it has waited', async () => {
    const regions = [region({ stock: 2 }), region({ max: 3 }), region()];
    const world = start(regions);
    await world.run(8, 2);
    expect(world.counts()).toEqual([2, 3, 3]);
    await world.run(4, 1);
    expect(world.counts()).toEqual([2, 2, 0]);
    regions[0].stock = Infinity;
    await world.run(5, 5);
    expect(world.counts()).toEqual([2, 3, 0]);
    await world.run(9, 1);
    expect(world.counts()).toEqual([6, 3, 0]);
  });

  it.each([
    ['stuck orders', { stock: 0 }],
    ['a refusal', { refusal: 'quota' }],
  ])('after %s, orders from the first again once it has waited, and moves nothing that runs', async (_, fault) => {
    const regions = [region(fault), region()];
    const world = start(regions);
    await world.run(3, 2);
    Object.assign(regions[0], { stock: Infinity, refusal: undefined });
    await world.run(4, 1);
    expect(world.counts()).toEqual([0, 4]);
    await world.run(4, 60);
    expect(world.counts()).toEqual([0, 4]);
    await world.run(7, 1);
    expect(world.counts()).toEqual([3, 4]);
    await world.run(3, 2);
    expect(world.counts()).toEqual([3, 0]);
  });

  it('spills again if the first is still out, and waits twice as long before it returns', async () => {
    const regions = [region({ stock: 0 }), region()];
    const world = start(regions);
    await world.run(2, 6);
    await world.run(4, 2);
    expect(world.counts()).toEqual([0, 4]);
    regions[0].stock = Infinity;
    await world.run(4, 8);
    await world.run(5, 1);
    expect(world.counts()).toEqual([0, 5]);
    await world.run(6, 1);
    expect(world.counts()).toEqual([1, 5]);
    expect(regions[0].orders).toEqual([0, 6, 17]);
  });

  it('goes on to the next at once when a quota refuses the order', async () => {
    const world = start([region({ refusal: 'quota' }), region()]);
    await world.run(5, 1);
    expect(world.counts()).toEqual([0, 5]);
  });

  it('asks less and less often while all are out', async () => {
    const regions = [region({ refusal: 'stockout' }), region({ refusal: 'stockout' })];
    await start(regions).run(5, 120);
    expectWaits(regions[0].orders, [5, 10, 20, 40], [1, 1.25]);
  });

  it('counts an order whose answer was lost, while its region cannot be read', async () => {
    const regions = [region(), region()];
    regions[0].onWrite = () => {
      regions[0].isDown = true;
      throw new PrescaleError('timeout', 'lost');
    };
    const world = start(regions);
    await world.run(6, 3);
    expect(world.counts()).toEqual([6, 0]);
    await world.run(9, 1);
    expect(world.counts()).toEqual([6, 3]);
    expect(world.events.filter((code) => code === 'spill-unreachable')).toHaveLength(1);
  });

  it('gives up no machine that runs for those of a region that cannot be read', async () => {
    const regions = [region({ max: 6 }), region()];
    const world = start(regions);
    await world.run(10, 2);
    regions[0].isDown = true;
    await world.run(6, 2);
    expect(world.counts()).toEqual([6, 4]);
    await world.run(3, 1);
    expect(world.counts()).toEqual([6, 3]);
    regions[0].isDown = false;
    await world.run(3, 1);
    expect(world.counts()).toEqual([3, 0]);
  });

  it('does not count a refused order, while its region cannot be read', async () => {
    const regions = [region({ refusal: 'permission-denied' }), region()];
    const world = start(regions);
    await world.run(6, 1);
    regions[0].isDown = true;
    await world.run(6, 1);
    expect(world.counts()).toEqual([0, 6]);
  });

  it('still grows while stuck orders cannot be withdrawn, and reports that', async () => {
    const regions = [region({ requested: 5, stock: 2 }), region()];
    regions[0].backend.cancelShortfall = () => Promise.reject(new PrescaleError('busy', 'occupied'));
    const world = start(regions);
    await world.run(9, 1);
    expect(world.counts()).toEqual([5, 4]);
    expect(world.frame.errors).toMatchObject([{ code: 'busy' }]);
  });

  it('gives up orders that cannot be filled before machines that run', async () => {
    const regions = [region({ requested: 7, stock: 3, reason: 'unschedulable' }), region({ requested: 3 })];
    const world = start(regions);
    await world.run(5, 2);
    expect(world.counts()).toEqual([3, 2]);
  });

  it('asks for no less than zero when more is stuck than it ordered', async () => {
    const asked = [];
    const shortfall = { count: 4, reason: 'stockout', message: 'no machines' };
    const underAnAutoscaler = {
      observe: async () => ({ requested: 1, desired: 4, ready: 0, starting: 0, shortfall }),
      scaleTo: async (count) => ({ accepted: asked.push(count) }),
    };
    await spill({ backends: [underAnAutoscaler, region().backend] }).scaleTo(1, { now: 0, emit() {} });
    expect(asked).toEqual([0]);
  });

  it('names a bad option', () => {
    expect(() => spill({ backends: [region().backend] })).toThrow('backends must be a list of 2 or more');
    expect(() => spill({ backends: [region().backend, {}] })).toThrow('backends[1] must be a backend');
  });
});

describe('a loop on one backend', () => {
  it.each([
    ['stockout', [2, 4, 8, 15, 15]],
    ['quota', [2, 4, 8, 15, 15]],
    ['rate-limited', [0.5, 1, 2, 4, 5, 5]],
    ['busy', [0.25, 0.5, 1, 2, 2, 2]],
  ])('after a refusal for %s, waits for the minutes %j, less some jitter', async (refusal, waits) => {
    const only = region({ refusal });
    await start([only], only.backend).run(5, 50);
    expectWaits(only.orders, waits, [0.75, 1]);
  });

  it('still comes down while a quota holds back increases', async () => {
    const only = region({ requested: 8, ready: 8, refusal: 'quota' });
    const world = start([only], only.backend);
    await world.run(10, 4);
    expect(world.frame.outcome).toEqual({ status: 'waiting', after: 'quota' });
    await world.run(5, 1);
    expect(only.requested).toBe(5);
  });
});

describe('spill, over backends of nodes', () => {
  it('calls again while one is midway through a change, and no longer', async () => {
    const regions = [region({ callsLeft: 3 }), region({ callsLeft: 0 })];
    await start(regions).run(4, 6);
    expect(regions.map(({ callsLeft }) => callsLeft)).toEqual([0, 0]);
  });

  it('lets each remove the hosts that are its own', async () => {
    const asked = [];
    const removeHosts = async (names) => void asked.push(names);
    const backends = [region().backend, { ...region().backend, removeHosts }];
    await spill({ backends }).removeHosts(['node-1'], {});
    expect(asked).toEqual([['node-1']]);
  });
});

it('checks every backend, and says whose each finding is', async () => {
  const [down, unsure] = [region({ isDown: true }), region()];
  unsure.backend.check = async () => [{ level: 'info', code: 'permissions-unverified', message: 'who knows' }];
  const backend = spill({ backends: [down.backend, region().backend, unsure.backend] });
  expect(await backend.check({ now: 0, signal: new AbortController().signal, emit() {} })).toEqual([
    { level: 'error', code: 'unavailable', message: 'backends[0]: down' },
    { level: 'info', code: 'permissions-unverified', message: 'backends[2]: who knows' },
  ]);
});

describe('what one backend says of itself', () => {
  function saying(facts) {
    const one = region();
    const { observe } = one.backend;
    one.backend.observe = async () => ({ ...(await observe()), ...facts });
    return one;
  }
  function tickOver(regions) {
    const demand = { kind: 'arrivals', read: async ({ now }) => ({ time: now, value: 3 }) };
    const backend = spill({ backends: regions.map((one) => one.backend) });
    return createAutoscaler({
      demand,
      backend,
      clock: createVirtualClock(0),
      capacityPerReplica: 1,
      maxReplicas: 10,
    }).tick();
  }

  it('is obeyed, where its target asks for a pause', async () => {
    const regions = [saying({ mode: 'paused' }), saying({ mode: 'active' })];
    expect((await tickOver(regions)).outcome).toEqual({ status: 'paused' });
    expect(regions.map(({ requested }) => requested)).toEqual([0, 0]);
  });

  it('is passed on, where it only guesses what is ready', async () => {
    expect((await tickOver([region(), saying({ readyIsAssumed: true })])).capacity.readyIsAssumed).toBe(true);
  });
});
