import { describe, expect, it } from 'vitest';
import { MINUTE_MS } from '../index.js';
import { servingCapacity, simulateServing } from '../simulate/index.js';

const DAY = 1440;
const ENGINE = {
  ...{ stepMs: 7.2, promptTokenMs: 0.03, outputTokenMs: 0.03, contextTokenMs: 3.3e-5 },
  ...{ batch: 512, cacheTokens: 400_000 },
};
const OBJECTIVE = { firstToken: '2.5s', perToken: '50ms' };
const CHAT = { engine: ENGINE, objective: OBJECTIVE, inputTokens: 2000, outputTokens: 2000 };
const LIMITED_BY = {
  cache: CHAT,
  batch: { ...CHAT, engine: { ...ENGINE, batch: 32 }, inputTokens: 500, outputTokens: 1000 },
  compute: { ...CHAT, inputTokens: 8000, outputTokens: 256 },
};
const IMAGES = {
  engine: { ...ENGINE, stepMs: 50, promptTokenMs: 0, outputTokenMs: 0, contextTokenMs: 0, batch: 1, streams: false },
  ...{ objective: { latency: '10s' }, inputTokens: 1, outputTokens: 30 },
};
const sum = (values) => values.reduce((a, b) => a + b, 0);
const scaled = (factor) =>
  Object.fromEntries(Object.entries(ENGINE).flatMap(([key, ms]) => (key.endsWith('Ms') ? [[key, factor * ms]] : [])));

/** Plays a demand that takes twelve replicas at a load test's capacity, times its `shape`. */
async function serve(
  server,
  { minutes = DAY, shape = () => 1, mix = {}, capacity = servingCapacity(server), ...options },
) {
  const { engine, objective, inputTokens, outputTokens } = server;
  const values = Array.from({ length: minutes }, (_, t) => 12 * capacity * shape(t));
  const [learned, decisions, events] = [[], [], []];
  const { prescale } = await simulateServing({
    ...{ trace: { start: 0, stepMs: MINUTE_MS, values, inputTokens, outputTokens, ...mix }, engine, objective },
    ...{ initialReplicas: 15, maxReplicas: 300, ...options },
    onFrame: ({ decision }) => (decisions.push(decision), learned.push(decision.demands.demand.learned)),
    onEvent: (event) => events.push(event),
  });
  const { desired, requests, missed } = prescale;
  let run = 0;
  return {
    ...{ capacity, learned, decisions, desired, said: (code) => events.filter((event) => event.code === code) },
    replicas: (from, to = minutes) => sum(desired.slice(from, to)) / (to - from),
    missed: (from, to) => sum(missed.slice(from, to)) / sum(requests.slice(from, to)),
    longestOver: Math.max(...missed.map((count, t) => (run = count > 0.01 * requests[t] ? run + 1 : 0))),
  };
}

describe.each(Object.entries(LIMITED_BY))('a server that is limited by its %s', (limit, server) => {
  it('is sized within a day from a tenth of its limit, with no ten minutes over the objective', async () => {
    const run = await serve(server, { initialReplicas: 120 });
    expect(Math.abs(run.replicas(DAY - 60) / 12 - 1)).toBeLessThan(0.15);
    expect(run.longestOver).toBeLessThan(10);
    expect(run.missed()).toBeLessThan(0.01);
    expect([run.learned[30].limit, run.learned.at(-1).limit]).toEqual(['untried', limit]);
    const [low, high] = run.learned.at(-1).likely;
    expect([low < 1.03 * run.capacity, run.capacity < high, high / low < 3]).toEqual([true, true, true]);
  });

  it('is sized within a day from an overload, which ends in about a lead', async () => {
    const run = await serve(server, { initialReplicas: 6 });
    expect(Math.abs(run.replicas(DAY - 60) / 12 - 1)).toBeLessThan(0.15);
    expect([run.missed(0, 10) > 0.5, run.missed(20) < 0.01]).toEqual([true, true]);
  });
});

describe('other servers', () => {
  const split = (role, objective) => ({
    ...CHAT,
    engine: { ...ENGINE, role },
    objective,
    inputTokens: 6000,
    outputTokens: 600,
  });
  it.each([
    ['one that does not stream', IMAGES],
    ['a prefill worker', split('prefill', { firstToken: '1s' })],
    ['a decode worker', split('decode', { perToken: '25ms' })],
  ])('%s comes out of an overload, to within a quarter of its goal', async (_, server) => {
    const run = await serve(server, { initialReplicas: 6 });
    expect(Math.abs(run.replicas(DAY - 60) / 12 - 1)).toBeLessThan(0.2);
    expect(run.missed(DAY / 2)).toBeLessThan(0.0125);
    expect(run.said('misses-incurable')).toEqual([]);
  });

  it('meets its goal with speculative decoding, a prefix cache that swings, and replicas of two speeds', async () => {
    const engine = {
      ...ENGINE,
      batch: 128,
      speculation: { draftTokens: 3, acceptance: 0.6, swing: 0.15 },
      speeds: [1, 0.6],
    };
    const server = { ...CHAT, engine, inputTokens: 4000, outputTokens: 1000 };
    const cachedTokens = Array.from({ length: 3 * DAY }, (_, t) => 4000 * (0.45 + 0.4 * Math.sin(t / 47)));
    const run = await serve(server, {
      ...{ minutes: 3 * DAY, shape: (t) => 1 + 0.5 * Math.sin((2 * Math.PI * t) / DAY), mix: { cachedTokens } },
      capacity: servingCapacity({ ...server, cachedTokens: 1800 }),
    });
    expect(run.missed()).toBeLessThan(0.01);
    expect(run.replicas(DAY)).toBeLessThan(1.35 * 12);
  });
});

describe('the mix', () => {
  const from = (minute, before, after) => Array.from({ length: 600 }, (_, t) => (t < minute ? before : after));
  it.each([
    ['answers grow', CHAT, { outputTokens: from(480, 2000, 3000) }, { outputTokens: 3000 }],
    ['prompts are cached', LIMITED_BY.compute, { cachedTokens: from(480, 0, 5000) }, { cachedTokens: 5000 }],
  ])('moves the capacity when %s', async (_, server, mix, after) => {
    const { learned, capacity } = await serve(server, { minutes: 600, mix });
    const change = servingCapacity({ ...server, ...after }) / capacity;
    expect(Math.abs(Math.log(change))).toBeGreaterThan(0.4);
    expect(Math.abs(Math.log(learned[540].requestsPerSecond / learned[470].requestsPerSecond / change))).toBeLessThan(
      0.25,
    );
  });
});

describe('a release', () => {
  it.each([
    ['slower', scaled(1.4)],
    ['faster', scaled(0.7)],
    ['with a smaller batch', { batch: 48 }],
    ['with a smaller cache', { cacheTokens: 200_000 }],
  ])('that is %s is noticed within the hour', async (_, engine) => {
    const run = await serve(CHAT, { minutes: 720, releases: [{ at: 480 * MINUTE_MS, engine }] });
    const truth = servingCapacity({ ...CHAT, engine: { ...ENGINE, ...engine } });
    expect(Math.abs(truth / run.capacity - 1)).toBeGreaterThan(0.2);
    expect(Math.abs(run.learned[540].requestsPerSecond / truth - 1)).toBeLessThan(0.2);
    expect(run.missed(540)).toBeLessThan(0.01);
  });

  it('that is rolled back leaves no trace', async () => {
    const releases = [40, 1].map((factor, i) => ({ at: (480 + 30 * i) * MINUTE_MS, engine: scaled(factor) }));
    const run = await serve(CHAT, { minutes: 720, releases });
    expect(run.replicas(570)).toBeLessThan(1.25 * 12);
    expect(run.missed(540)).toBeLessThan(0.01);
  });
});

describe('requests that turn cheap for a while, as fast errors do', () => {
  const BATCHED = {
    engine: { ...IMAGES.engine, stepMs: 10, outputTokenMs: 5, batch: 8 },
    ...{ objective: { latency: '2.5s' }, inputTokens: 1, outputTokens: 30 },
  };
  const cheapFor = (server, minutes) => {
    const lengths = (usual) => Array.from({ length: 600 }, (_, t) => (t >= 300 && t < 300 + minutes ? 2 : usual));
    return serve(server, { minutes: 600, mix: { outputTokens: lengths(server.outputTokens) } });
  };

  it.each([
    ['that streams', CHAT],
    ['that does not', BATCHED],
  ])('cost a server %s no outage', async (_, server) => {
    const run = await cheapFor(server, 10);
    expect(Math.min(...run.desired.slice(300))).toBeGreaterThan(0.8 * run.replicas(240, 300));
    expect(run.missed(300)).toBeLessThan(0.03);
  });

  it('are believed when they last, and the queue at their end corrects that', async () => {
    const run = await cheapFor(BATCHED, 90);
    expect(run.desired[385]).toBeLessThan(4);
    expect(run.missed(480)).toBeLessThan(0.05);
  });
});

describe('a queue that builds', () => {
  it('orders replicas at once, before anything is learned', async () => {
    const { decisions, learned, said } = await serve(LIMITED_BY.batch, { minutes: 5, initialReplicas: 6 });
    const first = decisions.findIndex(({ desired }) => desired > 6);
    expect([first <= 1, learned[first], decisions[first].reason]).toEqual([true, undefined, 'queue']);
    expect(said('queue-building')).toHaveLength(1);
  });
});

describe('misses that replicas would not cure', () => {
  it.each([
    ['prompts too long for the objective', LIMITED_BY.compute, { firstToken: '500ms' }, 2],
    ['a limit below what an idle replica takes', CHAT, { perToken: '5ms' }, 1.3],
  ])('are reported and not chased: %s', async (_, server, objective, mostTimes) => {
    const run = await serve({ ...server, objective }, { capacity: servingCapacity(server) });
    expect(run.missed(DAY / 2)).toBeGreaterThan(0.1);
    expect(run.replicas(DAY / 2)).toBeLessThan(mostTimes * 12);
    expect(run.said('misses-incurable')[0].data.share).toBeGreaterThan(0.05);
    expect(run.decisions.at(-1).goal.cause).toBe('incurable');
  });
});

describe('a rise that has no precedent', () => {
  it('gets more room than the settings found before it would give', async () => {
    const shape = (t) => 1 + 0.02 * Math.sin(t) + Math.max(0, (t - 2 * DAY) / 120) ** 2;
    const run = await serve(LIMITED_BY.batch, { minutes: 2 * DAY + 200, shape });
    expect(run.missed(2 * DAY + 130)).toBeLessThan(0.05);
  });
});
