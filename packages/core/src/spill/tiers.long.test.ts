import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createAutoscaler } from '../create-autoscaler.js';
import { PrescaleError } from '../errors.js';
import { createVirtualClock, fakeBackend, memoryStore } from '../testing/index.js';
import { spill } from './spill.js';

const MINUTE = 60_000;
const EXACTLY = {
  targetUtilization: 1,
  quantile: 0.5,
  releaseQuantile: 0.5,
  releaseAfter: '0s',
  scaleUpPerMinute: 100,
};

const tier = (name, price, { replicas = 0, bootTime = '10m', ...terms } = {}) => ({
  ...{ name, price, backend: fakeBackend({ replicas, bootTime }) },
  ...terms,
});
const usual = (reserved = 0, spot = 0, onDemand = 0) => [
  tier('on-demand', 3, { replicas: onDemand }),
  tier('spot', 1, { replicas: spot, spot: true }),
  tier('reserved', 2, { replicas: reserved, reserved: 4 }),
];

/** A loop that wants exactly the count that it is told. `log` has what was there after each tick. */
function start(tiers, { maxSpot, isPriced = true, ...options } = {}) {
  const clock = createVirtualClock(0);
  const demand = { kind: 'arrivals', read: async ({ now }) => ({ time: now, value: world.need }) };
  const each = (key) => tiers.map(({ backend }) => backend.capacityAt(clock.now())[key]);
  const weighed = (key) => each(key).reduce((sum, count, i) => sum + count * (tiers[i].serves ?? 1), 0);
  const world = {
    ...{ log: [], said: [], counts: () => each('requested'), ready: () => weighed('ready') },
    restart() {
      const backend = spill(isPriced ? { tiers, maxSpot } : { backends: tiers.map((one) => one.backend) });
      const policy = { capacityPerReplica: 1, minReplicas: 0, maxReplicas: 100, ...EXACTLY, ...options };
      world.loop = createAutoscaler({ demand, backend, clock, ...policy });
      world.loop.events$.subscribe(({ code, message }) => code === 'spilled' && world.said.push(message));
    },
    async run(need, minutes) {
      [world.need, world.log] = [need, []];
      for (let i = 0; i < minutes; i++) {
        world.frame = await world.loop.tick();
        world.log.push({ ready: weighed('ready'), held: weighed('requested'), counts: each('requested') });
        clock.set(clock.now() + MINUTE);
      }
      return world.counts();
    },
    least: (key) => Math.min(...world.log.map((one) => one[key])),
    most: (key) => Math.max(...world.log.map((one) => one[key])),
  };
  world.restart();
  return world;
}

/** The same tier, whose backend has something else to say of itself. */
function saying(one, change) {
  const observe = async (context) => change(await one.backend.observe(context), context.now);
  return { ...one, backend: { ...one.backend, observe, cancelShortfall: undefined } };
}

describe('the cheapest first', () => {
  it('fills what is reserved, then spot up to half, then on-demand, and empties them the other way', async () => {
    const world = start(usual());
    expect(await world.run(3, 11)).toEqual([0, 0, 3]);
    expect(await world.run(7, 11)).toEqual([0, 3, 4]);
    expect(await world.run(20, 11)).toEqual([6, 10, 4]);
    expect(await world.run(12, 2)).toEqual([2, 6, 4]);
    expect(await world.run(5, 2)).toEqual([0, 1, 4]);
  });

  it.each([
    [undefined, 1, [1, 0]],
    ['80%', 10, [2, 8]],
    ['0%', 10, [10, 0]],
    ['100%', 1, [0, 1]],
  ])('with a maxSpot of %s spreads %d as %j', async (maxSpot, need, counts) => {
    expect(await start(usual().slice(0, 2), { maxSpot }).run(need, 30)).toEqual(counts);
  });

  it('keeps to the share on spot when nothing else can be had, and says what it can reach', async () => {
    const world = start(usual().slice(1));
    expect(await world.run(20, 30)).toEqual([4, 4]);
    expect(world.frame.decision.limit).toBe('backend-max');
  });

  it('goes by the price of what is served, and takes a large replica where small ones would cost more', async () => {
    const gpus = (max) => [tier('l4', 1, { max }), tier('h100', 2.5, { serves: 4 })];
    expect(await start(gpus()).run(9, 30)).toEqual([1, 2]);
    expect(await start(gpus()).run(11, 30)).toEqual([0, 3]);
    const world = start([tier('l4', 0.8, { max: 6 }), tier('h100', 7, { serves: 4 })]);
    expect(await world.run(6, 30)).toEqual([6, 0]);
    expect(await world.run(13, 60)).toEqual([5, 2]);
  });

  it('writes nothing more once whole replicas exceed the count', async () => {
    const tiers = [tier('a', 2, { serves: 4 }), tier('b', 3, { serves: 2.5 })];
    const world = start(tiers);
    expect(await world.run(7, 60)).toEqual([2, 0]);
    expect(world.frame).toMatchObject({ capacity: { requested: 7, ready: 7 }, outcome: { status: 'unchanged' } });
    expect(tiers[0].backend.calls.filter(({ method }) => method === 'scaleTo')).toHaveLength(1);
  });
});

describe('orders that do not arrive', () => {
  const pair = (cheap = tier('cheap', 1, { bootTime: '7d' })) => [cheap, tier('dear', 3)];

  it.each([true, false])('move on though the backend says nothing, with prices: %s', async (isPriced) => {
    const world = start(pair(), { isPriced });
    expect(await world.run(5, 15)).toEqual([5, 0]);
    expect(await world.run(5, 1)).toEqual([0, 5]);
    expect(world.said[0]).toMatch(/passed over for 5m: 5 did not become ready in 15m/);
  });

  it('are given half as long again as the lead', async () => {
    const world = start(pair(), { lead: '30m' });
    expect(await world.run(5, 45)).toEqual([5, 0]);
    expect(await world.run(5, 1)).toEqual([0, 5]);
  });

  it('leave a later order its own time', async () => {
    const world = start(pair());
    await world.run(2, 10);
    expect(await world.run(5, 6)).toEqual([3, 2]);
    expect(await world.run(5, 9)).toEqual([3, 2]);
    expect(await world.run(5, 1)).toEqual([0, 5]);
  });

  it('wait for the lead while pods have no node, as that is how one is asked for', async () => {
    const pods = saying(tier('cheap', 1, { bootTime: '25m' }), (capacity, now) => {
      const shortfall = { count: capacity.starting, reason: 'unschedulable', message: 'no node' };
      return now >= 15 * MINUTE && shortfall.count
        ? { ...capacity, shortfall, unscheduled: shortfall.count }
        : capacity;
    });
    const world = start(pair(pods), { lead: '30m' });
    expect([await world.run(5, 40), world.said]).toEqual([[5, 0], []]);
  });

  it('still come where every start is slower than the lead, which is then allowed for', async () => {
    const slow = [tier('a', 1, { bootTime: '40m' }), tier('b', 1, { bootTime: '40m' })];
    const world = start(slow, { isPriced: false });
    await world.run(5, 130);
    const said = world.said.length;
    expect(world.ready()).toBe(5);
    await world.run(8, 41);
    expect([world.ready(), world.said.length]).toEqual([8, said]);
  });

  it('stay where no other tier could take them', async () => {
    const world = start([tier('full', 1, { max: 2 }), tier('slow', 3, { bootTime: '2h' })]);
    await world.run(5, 121);
    expect([world.ready(), world.said]).toEqual([5, []]);
  });

  it('move on when the backend keeps refusing them, and not for one failure', async () => {
    const [once, always] = [pair(tier('cheap', 1)), pair(tier('cheap', 1))];
    once[0].backend.failNext('scaleTo');
    always[0].backend.failNext('scaleTo', { with: new PrescaleError('permission-denied', 'no right'), times: 99 });
    expect(await start(once).run(5, 20)).toEqual([5, 0]);
    const world = start(always);
    expect(await world.run(5, 20)).toEqual([0, 5]);
    expect(world.said[0]).toBe('cheap is passed over for 5m: no right');
  });

  it('do not lengthen the lead that is measured', async () => {
    const world = start(pair(), { lead: 'auto' });
    await world.run(5, 40);
    await world.run(8, 12);
    expect(world.frame.measuredLeadMs).toBe(10 * MINUTE);
  });
});

describe('moving back', () => {
  async function spilled(options) {
    const tiers = [tier('cheap', 1), tier('dear', 3)];
    const world = start(tiers, options);
    tiers[0].backend.stockout();
    await world.run(12, 60);
    expect(world.ready()).toBe(12);
    tiers[0].backend.restock();
    return world;
  }

  it('has each new replica ready before an old one goes, a quarter at a time', async () => {
    const world = await spilled({ releaseAfter: '30m' });
    expect(await world.run(12, 120)).toEqual([12, 0]);
    expect([world.least('ready'), world.most('held')]).toEqual([12, 15]);
    expect(world.frame.capacity.tiers).toMatchObject([{ name: 'cheap', ready: 12, passedOver: false }, { ready: 0 }]);
  });

  it('loses nothing to restarts, and ends at the count', async () => {
    const world = await spilled({ store: memoryStore() });
    for (let i = 0; i < 12; i++) {
      await world.run(12, 13);
      expect(world.least('ready')).toBe(12);
      world.restart();
    }
    expect(await world.run(12, 5)).toEqual([12, 0]);
  });

  it('tries one replica, and relies on none, until the cheap tier has delivered', async () => {
    const world = start([tier('cheap', 1, { bootTime: '7d' }), tier('dear', 3)]);
    await world.run(4, 16);
    for (let need = 5; need < 20; need++) expect((await world.run(need, 7)).join()).toMatch(RegExp(`^[01],${need}$`));
    expect(world.said.length).toBeGreaterThan(2);
  });

  it('orders enough at a time to let a large replica go', async () => {
    const world = start([tier('l4', 1), tier('h100', 7, { serves: 4, replicas: 2 })]);
    expect([await world.run(8, 60), world.least('ready')]).toEqual([[8, 0], 8]);
  });

  it('is not done for a saving under a tenth', async () => {
    expect(await start([tier('a', 0.95), tier('b', 1, { replicas: 5 })]).run(5, 60)).toEqual([0, 5]);
  });

  it('waits for busy machines, without ordering and removing by turns', async () => {
    const [cheap, dear] = [tier('cheap', 1), tier('dear', 3, { replicas: 8 })];
    let busy = 6;
    const scaleTo = (count, context) => dear.backend.scaleTo(Math.max(busy, count), context);
    const world = start([cheap, { ...dear, backend: { ...dear.backend, scaleTo } }]);
    await world.run(8, 60);
    await world.run(8, 60);
    expect(new Set(world.log.map(({ counts }) => counts.join()))).toEqual(new Set(['4,6']));
    busy = 0;
    expect(await world.run(8, 60)).toEqual([8, 0]);
  });

  it('brings a fleet that has too much on spot within the bound', async () => {
    const world = start(usual(4, 16, 0));
    expect([await world.run(20, 60), world.least('ready')]).toEqual([[6, 10, 4], 20]);
  });

  it.each(['shadow', 'paused'])('is not done in mode %s', async (mode) => {
    expect(await start(usual(0, 0, 9), { mode }).run(9, 30)).toEqual([9, 0, 0]);
  });
});

describe('spot that is lost', () => {
  it('is ordered from the next tier in the same tick, whatever the rate limit, and comes back later', async () => {
    const tiers = usual(4, 12, 8);
    const world = start(tiers, { scaleUpPerMinute: 1 });
    await world.run(24, 10);
    tiers[1].backend.lose({ replicas: 4 });
    expect(await world.run(24, 1)).toEqual([12, 12, 4]);
    expect(world.said).toEqual(['spot is passed over for 5m: it lost 4']);
    await world.run(24, 9);
    expect([await world.run(24, 60), world.least('ready')]).toEqual([[8, 12, 4], 24]);
  });

  it('is withdrawn in a stockout, and ordered again after it', async () => {
    const tiers = usual(4, 12, 8);
    const world = start(tiers);
    await world.run(24, 10);
    tiers[1].backend.stockout();
    tiers[1].backend.lose({ replicas: 4 });
    expect(await world.run(24, 1)).toEqual([12, 8, 4]);
    await world.run(24, 30);
    tiers[1].backend.restock();
    expect([await world.run(24, 90), world.least('ready')]).toEqual([[8, 12, 4], 24]);
  });

  it.each([true, false])(
    'is not a rollout that never ends, which takes no more pods down, with prices: %s',
    async (isPriced) => {
      // As a Deployment does, it keeps a quarter of whatever it is set to unavailable.
      let isRolling = false;
      const rolling = (one) =>
        saying(one, (capacity) => {
          const ready = Math.min(capacity.ready, isRolling ? Math.ceil(0.75 * capacity.requested) : Infinity);
          return { ...capacity, ready, starting: capacity.requested - ready };
        });
      const [onDemand, spot] = usual(0, 12, 12);
      const world = start([rolling(spot), onDemand], { isPriced });
      await world.run(24, 10);
      isRolling = true;
      await world.run(24, 180);
      expect(world.frame.capacity.ready).toBe(isPriced ? 24 : 21);
      expect(Math.min(...world.log.map(({ counts }) => counts[0]))).toBe(12);
      isRolling = false;
      expect(await world.run(24, 30)).toEqual([12, 12]);
    },
  );

  it('moves on without prices too, once its pods have had no node for long', async () => {
    const spot = tier('spot', 1, { replicas: 5 });
    const pods = saying(spot, ({ shortfall, ...capacity }, now) => ({
      ...capacity,
      unscheduled: shortfall?.count,
      shortfall: shortfall && now >= 20 * MINUTE ? { ...shortfall, reason: 'unschedulable' } : undefined,
    }));
    const world = start([pods, tier('on-demand', 3)], { isPriced: false });
    await world.run(5, 5);
    spot.backend.stockout();
    spot.backend.lose({ replicas: 3 });
    expect([await world.run(5, 15), await world.run(5, 1)]).toEqual([
      [5, 0],
      [2, 3],
    ]);
  });

  it('is replaced at once too where its order went with it', async () => {
    const tiers = usual(4, 12, 8);
    const world = start(tiers, { scaleUpPerMinute: 1, releaseAfter: '30m' });
    await world.run(24, 10);
    await tiers[1].backend.scaleTo(8, { now: 10 * MINUTE, signal: new AbortController().signal });
    await world.run(24, 1);
    expect(world.least('held')).toBe(24);
  });

  it('is no longer asked for once the count is zero', async () => {
    const tiers = [tier('spot', 1, { spot: true, replicas: 2, bootTime: '7d' }), tier('dear', 3, { replicas: 2 })];
    const world = start(tiers, { idleAfter: '5m' });
    await world.run(4, 2);
    tiers[0].backend.lose();
    expect([await world.run(4, 2), await world.run(0, 30)]).toEqual([
      [2, 4],
      [0, 0],
    ]);
  });

  it('is not mistaken for a decrease', async () => {
    const world = start(usual(4, 12, 8));
    for (const need of [24, 10, 30, 6]) await world.run(need, 12);
    expect(world.said).toEqual([]);
  });
});

it('comes to rest at the count, within every limit, after any demand and any faults', async () => {
  const terms = fc.record({
    price: fc.integer({ min: 1, max: 9 }),
    serves: fc.constantFrom(1, 1, 0.5, 2.5, 4),
    spot: fc.boolean(),
    max: fc.option(fc.integer({ min: 0, max: 8 }), { nil: undefined }),
  });
  const turn = fc.tuple(fc.integer({ min: 1, max: 30 }), fc.nat(2), fc.constantFrom('stockout', 'restock', 'lose'));
  const property = fc.asyncProperty(terms, terms, fc.array(turn, { maxLength: 4 }), async (a, b, turns) => {
    const tiers = [tier('a', a.price, a), tier('b', b.price, b), tier('c', 6)];
    const world = start(tiers);
    for (const [need, i, fault] of turns) {
      tiers[i].backend[fault]();
      await world.run(need, 14);
    }
    for (const { backend } of tiers) backend.restock();
    await world.run(17, 60);
    const counts = await world.run(17, 120);
    expect(world.least('ready')).toBeGreaterThanOrEqual(17);
    expect(world.frame.outcome.status).toBe('unchanged');
    expect(world.ready()).toBeLessThan(17 + 4);
    expect(tiers.filter(({ max = Infinity }, i) => counts[i] > max)).toEqual([]);
    expect(tiers.reduce((sum, { spot, serves }, i) => sum + (spot ? serves * counts[i] : 0), 0)).toBeLessThanOrEqual(
      8.5,
    );
  });
  await fc.assert(property, { seed: 17, numRuns: 30 });
});

describe('maxReplicas', () => {
  async function spilled(maxReplicas) {
    const tiers = [tier('cheap', 1), tier('dear', 3)];
    const world = start(tiers, { maxReplicas });
    tiers[0].backend.stockout();
    await world.run(12, 30);
    tiers[0].backend.restock();
    return world;
  }

  it('bounds a move, which goes on in the room that there is', async () => {
    const world = await spilled(13);
    expect(await world.run(12, 180)).toEqual([12, 0]);
    expect([world.least('ready'), world.most('held')]).toEqual([12, 13]);
  });

  it('has a trial wait until there is room, and says so once', async () => {
    const world = await spilled(12);
    const codes = [];
    await world.run(9, 1);
    world.loop.events$.subscribe(({ code }) => code === 'spill-no-room' && codes.push(code));
    expect([await world.run(12, 60), world.most('held'), codes.length]).toEqual([[0, 12], 12, 1]);
    expect([await world.run(9, 90), world.most('held')]).toEqual([[9, 0], 12]);
  });

  it.each([
    ['once they are late', (spot) => spot, [12, 12]],
    [
      'at once if their pods have no node',
      (spot) => saying(spot, (one) => ({ ...one, unscheduled: one.starting })),
      [8, 16],
    ],
  ])('has lost replicas give up their place %s', async (_, change, first) => {
    const spot = tier('spot', 1, { spot: true, replicas: 12, bootTime: '7d' });
    const world = start([change(spot), tier('dear', 3, { replicas: 12 })], { maxReplicas: 24 });
    await world.run(24, 5);
    spot.backend.lose({ replicas: 4 });
    expect(await world.run(24, 1)).toEqual(first);
    expect([await world.run(24, 30), world.most('held'), world.ready()]).toEqual([[8, 16], 24, 24]);
  });

  it('does not have a rollout on spot take down more and more pods', async () => {
    let isRolling = false;
    const [onDemand, spot] = usual(0, 12, 12);
    const rolling = saying(spot, (capacity) => {
      const ready = Math.min(capacity.ready, isRolling ? Math.ceil(0.75 * capacity.requested) : Infinity);
      return { ...capacity, ready, starting: capacity.requested - ready, unscheduled: capacity.requested - ready };
    });
    const world = start([rolling, onDemand], { maxReplicas: 24 });
    await world.run(24, 10);
    isRolling = true;
    expect([await world.run(24, 14), world.most('held')]).toEqual([[9, 15], 24]);
  });

  it('is never passed, whatever the demand and the faults', async () => {
    const turn = fc.tuple(fc.integer({ min: 8, max: 20 }), fc.nat(2), fc.constantFrom('stockout', 'restock', 'lose'));
    const turns = fc.array(fc.tuple(turn, fc.integer({ min: 1, max: 20 })), { minLength: 8, maxLength: 8 });
    const property = fc.asyncProperty(turns, async (all) => {
      const tiers = usual();
      const world = start(tiers, { maxReplicas: 16 });
      for (const [[need, i, fault], minutes] of all) {
        tiers[i].backend[fault](fault === 'lose' ? { share: 0.5 } : undefined);
        await world.run(need, minutes);
        expect(world.most('held')).toBeLessThanOrEqual(16);
      }
      for (const { backend } of tiers) backend.restock();
      await world.run(16, 70);
      expect(world.ready()).toBe(16);
    });
    await fc.assert(property, { seed: 17, numRuns: 25 });
  });
});

describe('the ledger', () => {
  it('bills each tier at its price and all that is reserved, against the fleet as it was found', async () => {
    const world = start(usual(0, 0, 20));
    await world.run(20, 120);
    const before = world.frame.ledger.active;
    await world.run(20, 60);
    const { withPrescale, without } = world.frame.ledger.active;
    expect(withPrescale.cost - before.withPrescale.cost).toBeCloseTo(6 * 3 + 10 * 1 + 4 * 2);
    expect(without.cost - before.without.cost).toBeCloseTo(20 * 3 + 4 * 2);
  });

  it('has the cheapest tiers on paper in shadow mode, and counts real replicas as GPUs', async () => {
    const world = start([tier('l4', 1, { replicas: 8 }), tier('h100', 3, { serves: 4 })], { mode: 'shadow' });
    await world.run(8, 61);
    const { withPrescale, without } = world.frame.ledger.shadow;
    expect([withPrescale.cost, withPrescale.gpuHours, without.cost].map(Math.round)).toEqual([6, 2, 8]);
  });

  it('has no money without prices, and opens a new account once there are some', async () => {
    const [tiers, store] = [usual(), memoryStore()];
    const plain = start(tiers, { isPriced: false, store, saveEvery: '1m' });
    await plain.run(2, 30);
    expect(plain.frame.ledger.active.without).not.toHaveProperty('cost');
    const priced = start(tiers, { store });
    await priced.run(2, 1);
    expect(priced.frame.ledger.active).toMatchObject({ countedMs: 0, without: { cost: 0 } });
  });
});

it.each([
  [{}, 'tiers is required, or else backends'],
  [{ tiers: usual(), backends: [fakeBackend(), fakeBackend()] }, 'tiers cannot stand beside backends'],
  [{ tiers: [tier('a', 1), tier('a', 2)] }, 'tiers[1].name repeats a'],
  [{ tiers: [tier('a', -1), tier('b', 2)] }, 'tiers[0].price must be'],
  [{ tiers: [tier('a', 1, { backend: {} }), tier('b', 2)] }, 'tiers[0].backend must be a backend'],
  [{ tiers: [tier('a', 1, { reserved: 2, spot: true }), tier('b', 2)] }, 'tiers[0].reserved cannot stand beside spot'],
  [{ tiers: [tier('a', 1, { servers: {} }), tier('b', 2)] }, 'tiers[1].servers is required'],
  [{ tiers: [tier('a', 1), tier('b', 2)], maxSpot: '30%' }, 'no tier has spot: true'],
  [{ tiers: usual(), maxSpot: '120%' }, 'maxSpot must be a percentage'],
])('names a bad option: %#', (options, message) => expect(() => spill(options)).toThrow(message));
