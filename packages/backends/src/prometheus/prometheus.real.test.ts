import { DAY_MS, HOUR_MS, MINUTE_MS } from '@prescale/core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from '../../../../test/programs/prometheus.fixture.js';
import { contextAt } from '../shared/context.fixture.js';
import { prometheus } from './index.js';

const NOW = Math.floor(Date.now() / HOUR_MS) * HOUR_MS - DAY_MS;
const START = NOW - 28 * DAY_MS;
const GAP = NOW - 10 * DAY_MS;
const minuteOf = (time: number) => Math.floor((time - START) / MINUTE_MS);
const ago = (minutes: number) => NOW - minutes * MINUTE_MS;

const series = (series, valueAt, from = ago(60), to = NOW) => ({ series, valueAt, from, to, stepMs: MINUTE_MS });
const BACKFILLS = [
  series('minutes', minuteOf, START),
  series('gappy', (time) => (time > GAP && time < GAP + HOUR_MS ? undefined : 1), START),
  series('idle', () => 0),
  series('load{pod="a"}', () => 10),
  series('load{pod="b"}', () => 30),
  series('flaky{pod="a"}', () => 10),
  series('flaky{pod="b"}', (time) => ({ [ago(0)]: 'NaN', [ago(1)]: '+Inf', [ago(2)]: '-Inf' })[time] ?? 30),
  series('replaced{pod="new"}', () => 2, ago(60)),
  series('replaced{pod="old"}', () => 1, ago(5000), ago(4000)),
  series('requests_total', (time) => (time - START) / 100),
];

describeWith(PROMETHEUS_PROGRAMS, 'prometheus, on a real server', () => {
  let server;
  beforeAll(async () => void (server = await startPrometheus(BACKFILLS)));
  afterAll(() => server?.stop());

  const source = (query: string, options = {}) => prometheus({ url: server.url, query, ...options });
  const read = (query: string, options = {}, now = NOW) => source(query, options).read(contextAt(now));
  const history = (query: string, from: number, stepMs = MINUTE_MS, options = {}) =>
    source(query, options).history({ from, to: NOW, stepMs }, contextAt(NOW));

  describe('read', () => {
    it.each([
      ['sum(load)', 40],
      ['idle', 0],
      ['scalar(sum(load))', 40],
      ['sum(rate(requests_total[5m]))', 10],
      ['sum(absent_metric) or sum(load)', 40],
      ['sum by (pod) (load{pod=~"a|\\\\}"}) * on (pod) group_left () flaky{pod="a"} offset 5m # a comment', 100],
      ['max({__name__=~"load|idle"})', 30],
      [`sum(load{pod!="${'x'.repeat(20_000)}"})`, 40],
    ])('gives the value of query %#, with nothing to warn of', async (query, value) => {
      const context = contextAt(NOW);
      expect(await source(query).read(context)).toEqual({ time: NOW, value });
      expect(context.notices).toEqual([]);
    });

    it.each(['absent_metric', 'sum(absent_metric)', 'idle / idle', '1 / idle', '-1 / idle', 'scalar(load)'])(
      'finds %s missing',
      async (query) => expect(await read(query)).toEqual({ missing: expect.any(String) }),
    );

    it.each(Object.entries({ sum: 40, max: 30, min: 10, mean: 20 }))('takes the %s', async (aggregate, value) => {
      expect(await read('load', { aggregate })).toEqual({ time: NOW, value });
      expect(await read('flaky', { aggregate })).toEqual({ missing: 'the query gave NaN or an infinity' });
    });

    it.each([
      ['load', 'aggregate is required, as the query gives 2 series'],
      ['load[5m]', 'query must give an instant vector or a scalar'],
      ['sum(load', 'parse error'],
    ])('refuses %s', async (query, message) => {
      const error = { code: 'invalid-options', message: expect.stringContaining(message) };
      await expect(read(query)).rejects.toMatchObject(error);
    });

    it('says what a wrong path should be', async () => {
      await expect(read('idle', { url: `${server.url}/api/v1` })).rejects.toThrow('404: url must be the part before');
    });
  });

  describe('after collection has stopped', () => {
    it.each([
      ['sum(load)', 'load', 40],
      ['sum(load) or vector(0)', 'load', 40],
      ['sum(rate(requests_total[10m]))', 'requests_total', 10],
    ])('%s is missing, though Prometheus still answers', async (query, metric, lastTrue) => {
      expect(await read(query, {}, ago(-1.5))).toHaveProperty('value');
      expect(await read(query, {}, ago(-4))).toEqual({ missing: `${metric} has no sample in the last 2m` });
      expect(await read(query, { maxAge: '5m' }, ago(-4))).toMatchObject({ value: lastTrue });
    });

    it('one stale metric among fresh ones is enough', async () => {
      expect(await read('sum(minutes) + sum(gappy)', {}, GAP + 4 * MINUTE_MS)).toEqual({
        missing: 'gappy has no sample in the last 2m',
      });
    });
  });

  describe('history', () => {
    it('gives each minute of 28 days once, in order', async () => {
      const samples = await history('minutes', START);
      expect(samples).toHaveLength(28 * 1440 + 1);
      expect(samples.filter(({ time, value }, n) => time !== START + n * MINUTE_MS || value !== n)).toEqual([]);
    });

    it.each([1000, 1001, 7 * MINUTE_MS, 2 * DAY_MS])('keeps to a step of %i ms', async (stepMs) => {
      const from = Math.max(START, NOW - 25_000 * stepMs) + 123;
      const samples = await history('minutes', from, stepMs);
      expect(samples).toHaveLength(Math.floor((NOW - from) / stepMs) + 1);
      expect(samples.filter(({ time, value }, n) => time !== from + n * stepMs || value !== minuteOf(time))).toEqual(
        [],
      );
    });

    it('leaves out gaps, and the time before the first sample', async () => {
      const times = (await history('gappy', START - DAY_MS)).map(({ time }) => time);
      expect(times[0]).toBe(START);
      expect(times.filter((time) => time > GAP + 5 * MINUTE_MS && time <= GAP + HOUR_MS)).toEqual([GAP + HOUR_MS]);
    });

    it('leaves out a step at which one of several series is not finite', async () => {
      expect(await history('flaky', ago(3), MINUTE_MS, { aggregate: 'sum' })).toEqual([{ time: ago(3), value: 40 }]);
    });

    it('needs an aggregate for series that are pages apart, and then joins them', async () => {
      await expect(history('replaced', START)).rejects.toThrow('the query gives 2 series');
      const samples = await history('replaced', START, MINUTE_MS, { aggregate: 'sum' });
      expect([samples[0], samples.at(-1)]).toEqual([
        { time: ago(5000), value: 1 },
        { time: NOW, value: 2 },
      ]);
    });
  });

  it('is unavailable once the server has stopped', async () => {
    const other = await startPrometheus([series('idle', () => 0)]);
    await other.stop();
    await expect(read('idle', { url: other.url })).rejects.toMatchObject({ code: 'unavailable' });
  });
});
