import { describe, expect, it } from 'vitest';
import { actuate, createAutoscaler, createLoop, explain, graduate, learnCapacity, observe } from '../index.js';
import { predict, size, stage } from '../index.js';
import { fleetBackend, PaperFleet } from '../internal/index.js';
import { fakeSource, memoryStore, MINUTE, rig, START } from '../rig.fixture.js';
import { replayServing } from '../simulate/index.js';
import { createVirtualClock } from '../testing/index.js';

const objective = { firstToken: '2.5s', perToken: '50ms' };
const engine = {
  ...{ stepMs: 20, promptTokenMs: 0.08, outputTokenMs: 0.08, contextTokenMs: 0.00012 },
  ...{ batch: 24, cacheTokens: 200_000 },
};
/** A load test of one replica gives about this. */
const CAPACITY = 0.47;
const PAST = 720;

/** Ten replicas, under a load that swings between 0.4 and 1.2 of their capacity. `START` is `PAST` minutes in. */
function reportsFor(objective) {
  const values = Array.from(
    { length: PAST + 120 },
    (_, t) => 10 * CAPACITY * (0.8 - 0.4 * Math.cos((Math.PI * t) / 120)),
  );
  const trace = { start: START - PAST * MINUTE, stepMs: MINUTE, values, inputTokens: 1200, outputTokens: 1200 };
  return replayServing({ trace, engine, objective, leadMs: 0 }, { ready: values.map(() => 10) }).reports;
}
const REPORTS = reportsFor(objective);
const reportAt = (now) => REPORTS[PAST + Math.floor((now - START) / MINUTE)];
const between = ({ from, to }) => REPORTS.filter(({ time }) => time >= from && time <= to);

function servers({ hasHistory = true, ...more } = {}) {
  const loaded = [];
  return {
    ...fakeSource((now) => reportAt(now).arrived),
    ...{ loaded, readServers: async (_, { now }) => reportAt(now) },
    ...(hasHistory && {
      history: async (range) => between(range).map(({ time, arrived }) => ({ time, value: arrived })),
      serverHistory: async (_, range) => (loaded.push(range), between(range)),
    }),
    ...more,
  };
}
const learning = (options) =>
  rig({ replicas: 10, capacityPerReplica: undefined, targetUtilization: undefined, objective, ...options });
const learnedIn = (frame) => frame.decision.demands.demand.learned;
const expectNear = ({ requestsPerSecond }) => expect(Math.abs(requestsPerSecond / CAPACITY - 1)).toBeLessThan(0.12);

describe('a workload with an objective', () => {
  it('learns its capacity from the history at its first tick, has a goal of 1%, and says so', async () => {
    const { ticks, last, said } = learning({ demand: servers() });
    await ticks(1);
    expectNear(learnedIn(last()));
    expect(last().decision.goal.share).toBe(0.01);
    expect(explain(last().decision)).toMatch(
      /a replica serves 0\.\d+ requests a second \(likely .*\), limited by the batch cap/,
    );
    expect(said('capacity-learned')).toHaveLength(1);
  });

  it('holds the count until it has seen the servers, and says why', async () => {
    const demand = servers({ hasHistory: false, readServers: async () => ({ missing: 'no series' }) });
    const { ticks, last, said } = learning({ demand });
    expect(new Set(await ticks(40))).toEqual(new Set([10]));
    expect([learnedIn(last()), last().decision.limit]).toEqual([undefined, 'missing-data']);
    expect(said('servers-missing').map(({ message }) => message)).toEqual([expect.stringContaining('no series')]);
  });

  it('goes to zero while nothing arrives, and wakes, with nothing learned', async () => {
    const demand = { ...fakeSource(0), readServers: async () => ({ missing: 'no series' }) };
    demand.read = async ({ now }) => ({ time: now, value: now < START + 60 * MINUTE ? 0 : 3 });
    const counts = await learning({ demand, minReplicas: 0 }).ticks(70);
    expect([counts[59], counts.at(-1)]).toEqual([0, 1]);
  });

  it('goes on with what it has learned while the servers cannot be read', async () => {
    const { ticks, last, said, source } = learning({ demand: servers() });
    await ticks(1);
    const before = learnedIn(last());
    source.readServers = () => Promise.reject(new Error('refused'));
    await ticks(5);
    expect([learnedIn(last()), last().plan.complete]).toEqual([before, true]);
    expect(said('source-failed')[0].message).toBe('Could not read the servers of demand: refused');
  });

  it.each([
    ['a counter that jumped', { arrived: 1e6, finished: 1e6 }],
    ['too few replicas', { replicas: 1 }],
  ])('learns nothing from reports of %s', async (_, wild) => {
    const learned = async (change) => {
      const readServers = async (_, { now }) => ({ ...reportAt(now), ...(now - START === 30 * MINUTE && change) });
      const { ticks, last } = learning({ demand: servers({ readServers }) });
      await ticks(60);
      return learnedIn(last()).requestsPerSecond;
    };
    expect((await learned(wild)) / (await learned({}))).toBeCloseTo(1, 1);
  });

  it('does not take a quiet minute with no first token for servers that report none', async () => {
    const quiet = { finished: 0.02, firstToken: undefined };
    const readServers = async (_, { now }) => ({ ...reportAt(now), ...(now !== START + 2 * MINUTE && quiet) });
    const { ticks, said } = learning({ demand: servers({ hasHistory: false, readServers }) });
    await ticks(9);
    expect(said('latency-unmeasured')).toEqual([]);
  });

  it('learns nothing from a stale report', async () => {
    const demand = servers({ hasHistory: false, readServers: async () => reportAt(START - 30 * MINUTE) });
    const { ticks, last, said } = learning({ demand });
    await ticks(10);
    expect([learnedIn(last()), said('servers-missing')[0].message]).toEqual([
      undefined,
      expect.stringContaining('30m old'),
    ]);
  });

  it('asks again for a history that failed, and learns live meanwhile', async () => {
    const demand = servers();
    const { serverHistory } = demand;
    demand.serverHistory = () => Promise.reject(new Error('too slow'));
    const { ticks, last, said } = learning({ demand });
    await ticks(8);
    expect([learnedIn(last()).limit, said('history-failed').length > 0]).toEqual(['untried', true]);
    demand.serverHistory = serverHistory;
    await ticks(6);
    expectNear(learnedIn(last()));
  });

  it('decides after a restart as it would have without one, and loads nothing again', async () => {
    const [store, demand] = [memoryStore(), servers()];
    const [whole, first] = [learning({ demand: servers() }), learning({ demand, store, saveEvery: '1m' })];
    await Promise.all([whole.ticks(60), first.ticks(30)]);
    const second = learning({ demand, store, backend: first.backend, start: START + 30 * MINUTE });
    await second.ticks(30);
    expect(second.last().decision.demands).toEqual(whole.last().decision.demands);
    expect(demand.loaded).toHaveLength(1);
  });

  it('learns the history anew for another objective', async () => {
    const [store, demand] = [memoryStore(), servers()];
    const first = learning({ demand, store, saveEvery: '1m' });
    await first.ticks(3);
    const strict = { perToken: '25ms' };
    demand.serverHistory = async (_, { to }) => reportsFor(strict).filter(({ time }) => time <= to);
    demand.readServers = async () => ({ missing: 'not yet' });
    const second = learning({ demand, store, objective: strict, start: START + 3 * MINUTE });
    await second.ticks(1);
    expect(learnedIn(second.last()).requestsPerSecond).toBeLessThan(0.8 * learnedIn(first.last()).requestsPerSecond);
  });

  it('forecasts the arrivals of a source that measures something else, and reads the servers beside them', async () => {
    const demand = { ...fakeSource(999, 'concurrency'), arrivals: fakeSource(20 * CAPACITY) };
    const { ticks, last } = learning({ demand, servers: servers(), replicas: 20 });
    await ticks(1);
    expectNear(learnedIn(last()));
    expect(Math.abs(last().decision.wanted / 20 - 1)).toBeLessThan(0.3);
  });

  it('is not misled by a first report of probes', async () => {
    const probe = { arrived: 0.1, finished: 0.1, inputTokens: 3, outputTokens: 1, firstToken: { meanMs: 20 } };
    const readServers = async (_, { now }) => (now < START + 5 * MINUTE ? { ...probe, time: now } : reportAt(now));
    const { ticks, last } = learning({ demand: servers({ hasHistory: false, readServers }) });
    await ticks(120);
    expect(Math.abs(learnedIn(last()).requestsPerSecond / CAPACITY - 1)).toBeLessThan(0.2);
  });

  it.each([
    [{ firstToken: '2s' }, 'buckets-coarse', "The firstToken of 2s lies between the histogram's bounds of 1s and 2.5s"],
    [{ latency: '90s' }, 'latency-unmeasured', 'The servers do not report latency'],
  ])('warns once of %j', async (own, code, message) => {
    const within = [1000, 2500].map((ms) => ({ ms, share: 1 }));
    const readServers = async (_, { now }) => ({ ...reportAt(now), firstToken: { within }, latency: undefined });
    const { ticks, said } = learning({ demand: servers({ hasHistory: false, readServers }), objective: own });
    await ticks(5);
    expect(said(code).map((event) => event.message)).toEqual([expect.stringContaining(message)]);
  });

  it.each([
    [{ capacityPerReplica: 4 }, 'capacityPerReplica cannot stand beside an objective'],
    [{ objective: undefined }, 'capacityPerReplica is required, or else an objective'],
    [{ objective: {} }, /objective must have/],
    [{ objective: { firstTokens: '2s' } }, /firstTokens/],
    [{ objective: { perToken: 50 } }, /objective.perToken must be/],
    [{ demand: fakeSource(1) }, "demand does not report the servers' latency"],
    [{ demand: servers({ kind: 'utilization' }) }, 'demand must measure the requests a second that arrive'],
    [{ servers: fakeSource(1) }, "servers does not report the servers' latency"],
    [
      { objective: undefined, capacityPerReplica: 4, servers: servers() },
      'servers is only for a demand with an objective',
    ],
  ])('refuses %#', (options, message) => {
    const backend = fleetBackend(new PaperFleet(0, 1));
    expect(() => createAutoscaler({ demand: servers(), objective, backend, maxReplicas: 9, ...options })).toThrow(
      message,
    );
  });
});

describe("in a host's own pipeline", () => {
  function loopWith(capacityStage, demand = servers()) {
    const [backend, sizing] = [fleetBackend(new PaperFleet(10 * MINUTE, 10)), { goal: '1%', maxReplicas: 99 }];
    const stages = [observe({ demand, objective, backend }), capacityStage, predict(sizing), size(sizing)];
    return createLoop({
      pipeline: [...stages, graduate(sizing), actuate({ backend })],
      clock: createVirtualClock(START),
    });
  }

  it('is a stage like the others', async () => {
    const [own, usual] = [loopWith(learnCapacity({ objective, servers: servers() })), learning({ demand: servers() })];
    await usual.ticks(1);
    expect((await own.tick()).decision).toEqual(usual.last().decision);
  });

  it('can be replaced', async () => {
    const measured = stage('measured', undefined, (state, frame) => {
      const demand = { ...frame.demands.demand, capacityPerReplica: 0.1 };
      return { state, frame: { ...frame, demands: { demand } } };
    });
    const { decision } = await loopWith(measured, servers({ ...fakeSource(3), hasHistory: false })).tick();
    expect(decision.wanted).toBeGreaterThanOrEqual(30);
  });
});

describe('a sample with a queue in it', () => {
  it('is served whole, and learned without the queue', async () => {
    const sampleAt = (time, isLate) => (isLate ? { time, value: 150, offered: 100 } : { time, value: 100 });
    const demand = {
      kind: 'concurrency',
      read: async ({ now }) => sampleAt(now, now >= START + 30 * MINUTE),
      history: async () => [sampleAt(START - MINUTE, true)],
    };
    const { ticks, last } = rig({ demand, replicas: 10 });
    expect((await ticks(34)).at(-1)).toBe(15);
    const { history, value } = last().demands.demand;
    expect([value, history.at(history.last), history.at(history.first)]).toEqual([150, 100, 100]);
  });
});
