import { beforeAll, describe, expect, it } from 'vitest';
import { createAutoscaler, spill } from '../index.js';
import { servingCapacity } from '../simulate/index.js';
import { ServingPlayer } from '../simulate/serving/serving-player.js';
import { OutcomeLog } from '../testing/policy/outcome-log.js';
import { createVirtualClock, fakeBackend, memoryStore } from '../testing/index.js';

const MINUTE = 60_000;
const [STEPS, DAY] = [1980, 1440];
const [objective, limits] = [
  { firstToken: '2.5s', perToken: '50ms' },
  { firstToken: 2500, perToken: 50 },
];
const mix = { inputTokens: 1200, outputTokens: 1200 };
const ENGINES = {
  small: { stepMs: 20, promptTokenMs: 0.08, outputTokenMs: 0.08, contextTokenMs: 12e-5, batch: 24, cacheTokens: 2e5 },
  large: { stepMs: 12, promptTokenMs: 0.03, outputTokenMs: 0.03, contextTokenMs: 4e-5, batch: 40, cacheTokens: 4e5 },
};
const rateAt = (step) => 6 - 2 * Math.cos((2 * Math.PI * step) / DAY);
const sum = (values) => values.reduce((a, b) => a + b, 0);

/** What one source for all the replicas would report. */
function together(reports) {
  const total = (key) => sum(reports.map((one) => one[key] ?? 0));
  const mean = (of) => sum(reports.map((one) => of(one) * one.finished)) / total('finished');
  const latencies = (kind) => ({
    meanMs: mean((one) => one[kind].meanMs),
    within: reports[0][kind].within.map(({ ms }, i) => ({ ms, share: mean((one) => one[kind].within[i].share) })),
  });
  return Object.fromEntries([
    ['time', reports[0].time],
    ...['replicas', 'arrived', 'finished', 'aborted', 'running', 'waiting'].map((key) => [key, total(key)]),
    ...['inputTokens', 'outputTokens', 'cacheUse', 'tokenGapMs'].map((key) => [key, mean((one) => one[key])]),
    ...['firstToken', 'perToken'].map((kind) => [kind, latencies(kind)]),
  ]);
}

/** Simulated servers of two kinds, behind a balancer that keeps them all as busy. Nobody says what either serves. */
function startWorld() {
  const [clock, store] = [createVirtualClock(0), memoryStore()];
  const kinds = Object.entries(ENGINES).map(([name, engine], i) => {
    const trace = { start: 0, stepMs: MINUTE, values: Array(STEPS + 1).fill(1), ...mix };
    const player = new ServingPlayer({ trace, engine, seed: i + 1 }, limits, new OutcomeLog(0));
    const readServers = async () => player.reports.at(-1);
    const terms = name === 'small' ? { price: 1, reserved: 6 } : { price: 4 };
    const tier = { name, ...terms, backend: fakeBackend({ replicas: 6 }), servers: { id: name, readServers } };
    return { tier, player, capacity: servingCapacity({ engine, objective, ...mix }) };
  });
  const all = () => together(kinds.map(({ player }) => player.reports.at(-1)).filter((one) => one?.finished > 0));
  const demand = {
    kind: 'arrivals',
    read: async ({ now }) => ({ time: now, value: all().arrived }),
    readServers: async () => all(),
  };
  const events = [];
  function createLoop(options) {
    const backend = spill({ tiers: kinds.map(({ tier }) => tier) });
    const loop = createAutoscaler({
      demand,
      objective,
      backend,
      clock,
      store,
      saveEvery: '30m',
      maxReplicas: 60,
      ...options,
    });
    loop.events$.subscribe((event) => events.push(event));
    return loop;
  }
  async function tick(loop, step) {
    clock.set(step * MINUTE);
    const ready = kinds.map(({ tier }) => tier.backend.capacityAt(clock.now()).ready);
    const whole = sum(kinds.map(({ capacity }, i) => capacity * ready[i]));
    for (const [i, { player, capacity }] of kinds.entries()) {
      player.filled.rate[step] = (rateAt(step) * capacity * ready[i]) / whole;
      player.playStep(() => ready[i]);
    }
    return { frame: await loop.tick(), report: all() };
  }
  return { kinds, events, createLoop, tick };
}

describe('tiers under an objective', () => {
  let world, last;
  const reports = [];
  beforeAll(async () => {
    world = startWorld();
    const loop = world.createLoop();
    for (let step = 0; step < STEPS; step++) {
      const { frame, report } = await world.tick(loop, step);
      [last, reports[step]] = [frame, report];
    }
  }, 60_000);

  it('are each learned on their own', () => {
    const [small, large] = world.kinds.map(({ capacity }) => capacity);
    const { requestsPerSecond } = last.decision.demands.demand.learned;
    const learned = last.capacity.tiers.map(({ serves }) => serves * requestsPerSecond);
    expect(large / small).toBeGreaterThan(2.5);
    expect(Math.abs(learned[1] / learned[0] / (large / small) - 1)).toBeLessThan(0.12);
    // The load tests are of one replica, which has no others to take a burst.
    expect(Math.abs(learned[0] / small - 1)).toBeLessThan(0.25);
    expect(world.events.map(({ message }) => message)).toContainEqual(
      expect.stringMatching(/^large: A replica serves/),
    );
  });

  it('meet the goal together', () => {
    const inTime = ({ firstToken }) => firstToken.within.find(({ ms }) => ms === 2500).share;
    const missed = sum(reports.map((one) => one.finished * (1 - inTime(one)) + one.aborted));
    expect(missed / sum(reports.map(({ arrived }) => arrived))).toBeLessThan(0.01);
  });

  it('leave the fleet that was found, which was ample, its true size in the ledger', () => {
    const { without, demand } = last.ledger.active;
    expect(without.missed / demand).toBeLessThan(0.01);
  });

  it('are learned from their histories, where there is no snapshot', async () => {
    const tiers = world.kinds.map(({ tier, player }) => {
      const serverHistory = async (_, { from, to }) => player.reports.filter(({ time }) => time >= from && time <= to);
      return { ...tier, servers: { ...tier.servers, serverHistory } };
    });
    const loop = world.createLoop({ backend: spill({ tiers }), store: undefined, mode: 'shadow' });
    await loop.tick();
    const { capacity } = await loop.tick();
    expect(Math.abs(capacity.tiers[1].serves / last.capacity.tiers[1].serves - 1)).toBeLessThan(0.1);
  });

  it('count for as much at the first tick after a restart', async () => {
    const { frame } = await world.tick(world.createLoop(), STEPS);
    expect(frame.capacity.tiers[1].serves / last.capacity.tiers[1].serves).toBeCloseTo(1, 1);
    expect(frame.demands.demand.learned.requestsPerSecond).toBeCloseTo(
      last.demands.demand.learned.requestsPerSecond,
      1,
    );
    expect(frame.decision.desired).toBe(frame.capacity.requested);
  });
});

describe('is refused', () => {
  const source = { kind: 'arrivals', read() {}, readServers() {} };
  function create(terms, options) {
    const tiers = ['a', 'b'].map((name) => ({ name, price: 1, backend: fakeBackend(), ...terms }));
    return () => createAutoscaler({ demand: source, backend: spill({ tiers }), maxReplicas: 9, ...options });
  }
  it.each([
    ['a tier that differs and cannot be learned', { serves: 2 }, { objective }, 'tiers[0].servers is required'],
    ['a source that reports no servers', { servers: { read() {} } }, { objective }, 'tiers[0].servers does not report'],
    ['servers with no objective', { servers: source }, { capacityPerReplica: 1 }, 'learned for one objective'],
  ])('%s', (_, terms, options, message) => expect(create(terms, options)).toThrow(message));
});
