import { prometheus } from '@prescale/backends/prometheus';
import { expect, it, onTestFinished } from 'vitest';
import { startServer } from '../programs/server.fixture.js';
import { field, MINUTE, moves, signal, START } from './field.fixture.js';

/** The real source, on a server whose series have the values, or the times and values, that `state.series` gives. */
async function served(series, options = {}) {
  const state = { series };
  const server = await startServer(({ url, body }) => {
    const time = Number(new URLSearchParams(body || url.search).get('time'));
    const isRange = url.pathname.endsWith('query_range');
    const result = state.series.map((one, i) => ({
      metric: { i: `${i}` },
      value: Array.isArray(one) ? one : [time, one],
    }));
    return {
      body: {
        status: 'success',
        data: isRange ? { resultType: 'matrix', result: [] } : { resultType: 'vector', result },
      },
    };
  });
  onTestFinished(server.stop);
  return { state, server, demand: prometheus({ url: server.url, query: 'vector(1)', ...options }) };
}

const valuesIn = ({ demands }, fromMinute, toMinute) =>
  Array.from({ length: toMinute - fromMinute }, (_, i) => demands.demand.history.at(START / MINUTE + fromMinute + i));

it.each([
  ['the result is empty', ({ state }) => (state.series = [])],
  ['the connection is refused', ({ server }) => server.stop()],
  ['the newest point is null', ({ state }) => (state.series = [null])],
])('scenario 1: a missing metric is not zero demand, when %s', async (_, fail) => {
  const source = await served(['200']);
  const { run, said, last } = field({ replicas: 20, demand: source.demand });
  await run(10);
  fail(source);
  expect(moves(await run(15))).toEqual([20]);
  expect(said('signal-missing')).toHaveLength(1);
  expect(valuesIn(last(), 10, 25)).toEqual(Array(15).fill(NaN));
});

it('scenario 2: real idleness is believed, though a side signal is undefined', async () => {
  const [requests, latency] = [await served(['70']), await served(['0.2'])];
  const { run } = field({ replicas: 7, demand: requests.demand, sides: { latency: latency.demand } });
  await run(120);
  [requests.state.series, latency.state.series] = [['0'], ['NaN']];
  const counts = await run(60);
  expect(moves(counts.slice(0, 9))).toEqual([7]);
  expect(moves(counts.slice(2 * 7))).toEqual([1]);
});

it('scenario 3: NaN and infinities are rejected, and said to be', async () => {
  const { state, demand } = await served([]);
  const { run, frames, said } = field({ replicas: 8, demand });
  const counts = [];
  for (const value of ['80', 'NaN', '+Inf', '-Inf', ...Array(20).fill('80')]) {
    state.series = [value];
    counts.push(...(await run(0.5)));
  }
  expect(moves(counts)).toEqual([8]);
  expect(frames.slice(0, 5).map(({ demands }) => demands.demand.value)).toEqual([
    80,
    undefined,
    undefined,
    undefined,
    80,
  ]);
  expect(said('signal-missing')).toMatchObject([{ message: expect.stringContaining('NaN or an infinity') }]);
  expect(said('burst-started')).toEqual([]);
  expect(frames.flatMap(({ forecasts }) => forecasts.demand.values.flat()).every(Number.isFinite)).toBe(true);
});

it('scenario 4: two series are neither added nor picked from, unless the user says how', async () => {
  const unsaid = field({ replicas: 9, demand: (await served(['60', '60'])).demand });
  expect(moves(await unsaid.run(15))).toEqual([9]);
  expect(unsaid.last().errors).toMatchObject([{ message: expect.stringContaining('2 series') }]);
  const said = field({ demand: (await served(['60', '60'], { aggregate: 'max' })).demand });
  expect(moves(await said.run(15))).toEqual([6]);
});

it('scenario 5: a frozen sample is missing past its age, and is one observation', async () => {
  const { demand } = await served([[START / 1000, '30']], { maxAge: '2m' });
  const { run, last, said } = field({ replicas: 12, demand });
  expect(moves(await run(10))).toEqual([12]);
  expect(said('signal-missing')).toMatchObject([{ time: START + 2.5 * MINUTE }]);
  expect(valuesIn(last(), 0, 10)).toEqual([30, ...Array(9).fill(NaN)]);
});

it.each([
  ['reads 100% against a target of 70%', 100, 70, 'signal-saturated'],
  ['ends at 1 against a target of 2', 1, 2, 'signal-capped'],
])('scenario 7: a signal that %s hides no demand', async (_, cap, target, warning) => {
  const busy = signal(() => cap * Math.min(world.ready(), 14), 'utilization');
  const demands = {
    busy: { source: busy, capacityPerReplica: target / 0.7 },
    requests: { source: signal(() => 200), capacityPerReplica: 10 / 0.7 },
  };
  const world = field({ replicas: 4, demands, targetUtilization: 0.7 });
  expect((await world.run(4)).at(-1)).toBe(20);
  expect(world.said(warning)).toHaveLength(1);
});

it('scenario 8: a GPU that is busy under no load is a side signal, and alone is warned of', async () => {
  const gpu = (world) => signal(() => 90 * world().ready(), 'utilization');
  const withRequests = field({
    demand: signal(() => 5),
    sides: { gpu: gpu(() => withRequests) },
    targetUtilization: 0.6,
  });
  expect(moves(await withRequests.run(60))).toEqual([1]);

  const alone = field({ demand: gpu(() => alone), capacityPerReplica: 100, targetUtilization: 0.6 });
  expect(Math.max(...(await alone.run(120)))).toBeLessThanOrEqual(5);
  expect(alone.said('signal-unresponsive')).toMatchObject([{ message: expect.stringContaining('poor measure') }]);
});
