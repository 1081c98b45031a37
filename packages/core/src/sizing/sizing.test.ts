import { describe, expect, it, vi } from 'vitest';
import { fakeSource, foreseeing, memoryStore, MINUTE, repeat, rig, START } from '../rig.fixture.js';

const of = (value, kind, capacityPerReplica = 10, rest = {}) => ({
  source: fakeSource(value, kind),
  capacityPerReplica,
  ...rest,
});

describe('signals', () => {
  it.each([
    ['arrivals', { a: of(70, 'arrivals') }, 10],
    ['concurrency', { a: of(70, 'concurrency') }, 10],
    ['utilisation', { a: of(3.5, 'utilization', 1) }, 5],
    ['a backlog, drained in the lead', { q: of(18_000, 'backlog') }, 3],
    ['a backlog on top of arrivals', { a: of(70), q: of(1200, 'backlog', 10, { drainTime: '1m' }) }, 12],
    ['the largest of several', { gpu: of(2.8, 'utilization', 1), cpu: of(19.6, 'utilization', 4) }, 7],
    ['never a side signal', { a: of(70, 'arrivals', 10, { sides: { s: fakeSource(9000) } }) }, 10],
  ])('sizes %s', async (_, demands, count) => {
    expect(await rig({ demands, replicas: 3, targetUtilization: undefined }).ticks(1)).toEqual([count]);
  });
});

describe('going up', () => {
  it('adds 20 a minute, up to the maximum', async () => {
    expect(await rig({ value: 4000, maxReplicas: 70 }).ticks(5)).toEqual([21, 41, 61, 70, 70]);
  });

  it('adds no more a minute when it ticks faster', async () => {
    expect(await rig({ value: 4000, interval: '15s' }).ticks(4, 15_000)).toEqual([6, 11, 16, 21]);
  });

  it.each([
    [0.25, [2, 2, 2, 2, 3, 3, 3, 3, 4]],
    [1.5, [3, 4, 6, 7, 9, 10, 12, 13, 15]],
  ])('adds up a rate of %d across ticks', async (scaleUpPerMinute, counts) => {
    expect(await rig({ value: 4000, scaleUpPerMinute }).ticks(9)).toEqual(counts);
  });

  it('saves up no allowance while it is calm', async () => {
    const { ticks, source } = rig({ value: 100, replicas: 10 });
    await ticks(30);
    source.value = 900;
    expect(await ticks(1)).toEqual([30]);
  });

  it('goes faster in a burst, and keeps the capacity after it', async () => {
    const { ticks, source, said } = rig({ value: 40, replicas: 4 });
    await ticks(120);
    source.value = 4000;
    const counts = await ticks(150);
    expect(Math.max(...counts.slice(1).map((count, i) => count - counts[i]))).toBe(60);
    expect(Math.min(...counts.slice(20))).toBeGreaterThanOrEqual(400);
    expect([said('burst-started').length, said('burst-ended').length]).toEqual([1, 1]);
  });

  it('spends no allowance on a failed write', async () => {
    const { ticks, backend } = rig({ value: 4000, scaleUpPerMinute: 0.1 });
    vi.spyOn(backend, 'scaleTo').mockRejectedValueOnce(new Error('conflict'));
    expect(await ticks(3)).toEqual([1, 2, 2]);
  });

  it('has a forecast step ready in time, and counts what is booting', async () => {
    const demand = (time) => (time >= START + 30 * MINUTE ? 150 : 10);
    const { ticks, fleet } = rig({ value: demand, predictor: foreseeing(demand) });
    const counts = await ticks(30);
    expect([counts[5], Math.max(...counts), fleet.readyAt(START + 30 * MINUTE)]).toEqual([1, 15, 15]);
  });
});

describe('going down', () => {
  it.each([
    [{}, 5],
    [{ lead: '30m' }, 10],
    [{ releaseAfter: '2m' }, 2],
  ])('with %j holds for %i minutes after a start', async (options, minutes) => {
    expect(await rig({ replicas: 7, ...options }).ticks(minutes + 1)).toEqual([...repeat(7, minutes), 1]);
  });

  it('releases when each tick is a new start, long after the last', async () => {
    const store = memoryStore();
    const counts = [7];
    for (let run = 0; run < 8; run++) {
      counts.push(...(await rig({ store, replicas: counts.at(-1), start: START + run * 15 * MINUTE }).ticks(1)));
    }
    expect(counts.slice(1)).toEqual([7, 7, 7, 7, 7, 1, 1, 1]);
  });

  it('starts the delay again when the replicas are needed again', async () => {
    const value = (time) => (time === START + 3 * MINUTE ? 70 : 10);
    expect(await rig({ replicas: 7, value, predictor: foreseeing(() => 10) }).ticks(9)).toEqual([...repeat(7, 8), 1]);
  });

  it('does not release on the first low sample after the backend was unreadable', async () => {
    const { ticks, backend, source } = rig({ replicas: 7, predictor: foreseeing(() => 10) });
    await ticks(5);
    const broken = vi.spyOn(backend, 'observe').mockRejectedValue(new Error('down'));
    source.value = 70;
    await ticks(10);
    broken.mockRestore();
    source.value = 10;
    expect(await ticks(5)).toEqual([7, 7, 7, 7, 1]);
  });
});

describe('missing is not zero', () => {
  it.each([
    ['no series', async () => ({ missing: 'no series' })],
    ['an error', () => Promise.reject(new Error('refused'))],
    ['no answer', async () => undefined],
    ['a frozen sample', async () => ({ time: START - 3 * MINUTE, value: 1 })],
    ['a sample from far in the future', async () => ({ time: START * 1000, value: 1 })],
    ...[NaN, Infinity, -Infinity, -1, null, '0'].map((value) => [value, async ({ now }) => ({ time: now, value })]),
  ])('%s holds the count, and leaves a gap', async (_, read) => {
    const { ticks, last, said } = rig({ replicas: 20, minReplicas: 0, demand: { kind: 'arrivals', read } });
    expect(await ticks(40)).toEqual(repeat(20, 40));
    expect(last().decision.limit).toBe('missing-data');
    expect(last().demands.demand.history.at(last().now / MINUTE)).toBeNaN();
    expect(said('signal-missing')).toHaveLength(1);
  });

  it('with one of two demands missing, may rise and never falls', async () => {
    const demands = { a: of(undefined), b: of(90) };
    const { ticks, said } = rig({ demands, replicas: 5 });
    await ticks(1);
    demands.b.source.value = 10;
    expect(await ticks(20)).toEqual(repeat(9, 20));
    demands.a.source.value = 10;
    expect(await ticks(5)).toEqual([9, 9, 9, 9, 1]);
    expect(said('signal-restored')).toHaveLength(1);
  });

  it('believes a true zero, though a side signal is undefined', async () => {
    expect((await rig({ replicas: 7, value: 0, sides: { latency: fakeSource(NaN) } }).ticks(6)).at(-1)).toBe(1);
  });
});

describe('zero', () => {
  it('comes after twice the lead without work, lasts, and ends with any work', async () => {
    const { ticks, source } = rig({ minReplicas: 0 });
    await ticks(1);
    source.value = 0;
    expect(await ticks(180)).toEqual([...repeat(1, 19), ...repeat(0, 161)]);
    source.value = 0.001;
    expect(await ticks(1)).toEqual([1]);
  });

  it('ends ahead of work that is forecast', async () => {
    const value = (time) => (time >= START + 60 * MINUTE ? 20 : 0);
    const { ticks, fleet } = rig({ minReplicas: 0, value, predictor: foreseeing(value) });
    expect((await ticks(60))[30]).toBe(0);
    expect(fleet.readyAt(START + 60 * MINUTE)).toBe(2);
  });

  it('is not ended by a restart, however noisy the past was', async () => {
    const past = Array.from({ length: 600 }, (_, i) => ({ time: START - (700 - i) * MINUTE, value: (i * i) % 37 }));
    const demand = { ...fakeSource(0), history: async () => past };
    expect(await rig({ minReplicas: 0, replicas: 0, demand }).ticks(30)).toEqual(repeat(0, 30));
  });
});
