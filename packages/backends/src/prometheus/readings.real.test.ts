import { MINUTE_MS } from '@prescale/core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from '../../../../test/programs/prometheus.fixture.js';
import { contextAt } from '../shared/context.fixture.js';
import { prometheus } from './index.js';
import { ago, NOW, podsOf } from './pods.fixture.js';

const times = (count, pod = {}) => Array(count).fill(pod);
const INTERVALS_MS = [15_000, 30_000, 60_000];

const churning = (stepMs) =>
  [
    ...times(3),
    { to: 20 }, // Scaled away.
    { to: 14.4, failing: [[15, 0]] }, // Shuts down for its grace period.
    { from: 25, failing: [[25, 8]] }, // Loads its model.
    { from: 12, failing: [[12, 0]], target: { instance: '10.0.0.3:8000' } }, // Starts, at an address that was in use.
  ].map((pod) => ({ ...pod, stepMs }));

const JOBS = {
  late: times(4, { to: 1.5 }),
  'half-late': [...times(2), ...times(2, { to: 1.5 })],
  resumed: times(4, { unscraped: [[20, 14]] }),
  ...Object.fromEntries(INTERVALS_MS.map((stepMs) => [`churn-${stepMs}`, churning(stepMs)])),
  most: [{}, ...times(3, { failing: [[150, 0]] })],
  one: [...times(3), { failing: [[150, 0]] }],
  'one-slow': [...times(3), { failing: [[150, 0]] }].map((pod) => ({ ...pod, stepMs: MINUTE_MS })),
  all: times(2, { failing: [[10, 0]] }),
  recovered: [...times(3), { failing: [[20, 10]] }],
  flapping: [...times(3), { failing: [6, 3, 0].map((end) => [end + 1, end]) }],
  shared: [...times(2, { own: { model: 'llama' } }), ...times(3, { own: { model: 'guard' }, failing: [[10, 0]] })],
  deleted: [{}, ...times(3, { failing: [[5, 0]] })],
  twice: [{}, {}, { failing: [[10, 0]], target: { job: 'twice-again', pod: 'twice-1', instance: '10.0.0.1:8000' } }],
};

const series = (series, from, to, valueAt) => ({ series, from: ago(from), to: ago(to), stepMs: 15_000, valueAt });
const BACKFILLS = [
  ...Object.entries(JOBS).flatMap(([job, pods]) => podsOf(job, pods)),
  ...[1, 2, 3].map((i) => series(`kube_pod_deletion_timestamp{namespace="ml",pod="deleted-${i}"}`, 5.5, 0, () => 1)),
  // A node's exporter, which goes down some time after the workload has left the node.
  series('up{job="nodes",instance="a"}', 60, 0, () => 1),
  series('up{job="nodes",instance="b"}', 60, 0, (time) => (time > ago(10) ? 0 : 1)),
  series('running{job="nodes",instance="a"}', 60, 0, () => 7),
  series('running{job="nodes",instance="b"}', 60, 20, () => 7),
];

describeWith(PROMETHEUS_PROGRAMS, 'readings, on a real Prometheus', () => {
  let server;
  beforeAll(async () => void (server = await startPrometheus(BACKFILLS)));
  afterAll(() => server?.stop());

  const rate = (job, range = '2m') => `sum(rate(requests_total{job="${job}"}[${range}]))`;
  const gauge = (job) => `sum(running{job="${job}"})`;
  const source = (query) => prometheus({ url: server.url, query });
  const read = (query, minutesAgo = 0) => source(query).read(contextAt(ago(minutesAgo)));
  const history = (query, from, to = 0) =>
    source(query).history({ from: ago(from), to: ago(to), stepMs: MINUTE_MS }, contextAt(NOW));
  const whole = (value) => ({ time: expect.any(Number), value: expect.closeTo(value, 3) });
  const minutesOf = (samples) => samples.map(({ time }) => (NOW - time) / MINUTE_MS);
  const areWhole = (samples) => samples.filter(({ partial }) => !partial);

  describe('late samples', () => {
    it.each([
      [rate('late'), 40],
      [rate('late', '1m'), 40],
      [`${rate('late', '1m')} or vector(0)`, 40],
      ['sum(increase(requests_total{job="late"}[5m]))', 12_000],
      ['sum(delta(requests_total{job="late"}[2m]))', 4800],
      ['sum(sum_over_time(running{job="late"}[119999ms]))', 4 * 7 * 8],
      [gauge('late'), 28],
    ])('give the true value of %s, as of their own time, with one warning', async (query, value) => {
      const [late, context] = [source(query), contextAt(NOW)];
      await late.read(context);
      const sample = await late.read(context);
      expect(sample).toEqual(whole(value));
      expect(sample.time).toBeLessThanOrEqual(ago(1.5));
      expect(context.notices).toMatchObject([{ level: 'warning', code: 'samples-late' }]);
    });

    it('of only some pods give the true rate', async () => {
      expect(await read(rate('half-late'))).toEqual(whole(40));
    });

    it('are missing once they are later than maxAge, whatever stands in for them', async () => {
      expect(await read(`${rate('late')} or vector(0)`, -1)).toHaveProperty('missing');
    });

    it('leave the end of a history out', async () => {
      expect(await history(rate('late'), 5)).toEqual(times(4, whole(40)));
    });
  });

  describe('a gap in the samples', () => {
    it('makes a rate partial until its range is full again', async () => {
      const query = rate('resumed', '5m');
      expect(await read(query, 12)).toMatchObject({ partial: expect.stringContaining('begins in a gap') });
      expect(await read(query, 8.5)).toEqual(whole(40));
      expect(await read(gauge('resumed'), 13)).toEqual(whole(28));
    });

    it.each(['2m', '10m'])('leaves no sinking rate over %s in a history', async (range) => {
      const samples = await history(rate('resumed', range), 40);
      expect(samples).toEqual(times(samples.length, whole(40)));
      expect(minutesOf(samples)).toEqual(expect.arrayContaining([40, 22, 2, 0]));
    });

    it('leaves no gauge in a history for longer than maxAge', async () => {
      expect(minutesOf(await history(gauge('resumed'), 21, 12))).toEqual([21, 20, 19, 13, 12]);
    });
  });

  describe('failed scrapes', () => {
    const partial = (failing, all) => ({ partial: expect.stringContaining(`fail for ${failing} of ${all} targets`) });

    it.each([149.5, 145, 100, 0])('of three pods in four make a lower bound, %d minutes ago', async (minutesAgo) => {
      expect(await read(rate('most'), minutesAgo)).toMatchObject(partial(3, 4));
      expect(await read(gauge('most'), minutesAgo)).toMatchObject(partial(3, 4));
    });

    it.each(['one', 'one-slow'])('of one pod in four never read as a fall, in the job %s', async (job) => {
      for (let minutesAgo = 151; minutesAgo > 145; minutesAgo -= 0.5) {
        const sample = await read(rate(job), minutesAgo);
        expect(sample, `${minutesAgo} minutes ago`).toMatchObject(sample.partial ? partial(1, 4) : whole(40));
      }
      expect(await read(rate(job), 100)).toMatchObject({ value: expect.closeTo(30), ...partial(1, 4) });
    });

    it('of one pod stop holding the count after an hour', async () => {
      expect(await read(rate('one'), 85)).toEqual(whole(30));
    });

    it('of every pod are not read as no demand', async () => {
      expect(await read(gauge('all'))).toEqual({ missing: partial(2, 2).partial });
      expect(await read(`${gauge('all')} or vector(0)`)).toMatchObject({ value: 0, ...partial(2, 2) });
    });

    it('make a rate partial until its range is past them', async () => {
      expect(await read(rate('recovered'), 9)).toHaveProperty('partial');
      expect(await read(rate('recovered'), 7)).toEqual(whole(40));
    });

    it('that come and go are not taken for a shutdown', async () => {
      expect(await read(gauge('flapping'))).toMatchObject(partial(1, 4));
    });

    it('are marked in a history, though they began before it', async () => {
      const samples = await history(rate('recovered'), 30);
      expect(areWhole(samples)).toEqual(times(areWhole(samples).length, whole(40)));
      expect(minutesOf(samples.filter(({ partial }) => partial))).toEqual([17, 16, 15, 14, 13, 12, 11, 10, 9, 8]);
      expect(await history(gauge('most'), 120)).toMatchObject(times(121, partial(3, 4)));
    });

    it.each([
      ["another workload's pods", 'sum(rate(requests_total{model="llama"}[2m]))', 20],
      ['pods that are being deleted', rate('deleted'), 10],
      ['a pod that another job still reaches', 'sum(running{job=~"twice.*"})', 14],
      ['a node that the workload had left', gauge('nodes'), 7],
      ['targets that the query itself counts', 'count(up{job="most"} == 1)', 1],
    ])('of %s leave a reading whole', async (_, query, value) => {
      expect(await read(query)).toEqual(whole(value));
    });
  });

  it.each(INTERVALS_MS)('pods that come and go, scraped every %i ms, are never partial', async (stepMs) => {
    for (const query of [rate(`churn-${stepMs}`), gauge(`churn-${stepMs}`)]) {
      const churn = source(query);
      for (const minutesAgo of [24, 19.5, 18.2, 17, 14.8, 14.1, 13.3, 12.6, 11.4, 10, 7.5]) {
        const context = contextAt(Math.round(ago(minutesAgo)));
        const { value, ...rest } = await churn.read(context);
        expect([value > 0, rest, context.notices], `${minutesAgo}`).toEqual([true, { time: expect.any(Number) }, []]);
      }
      expect(await read(query)).toMatchObject({ time: NOW });
      const samples = await history(query, 30);
      expect(areWhole(samples)).toEqual(samples);
      expect(samples).toHaveLength(31);
    }
  });
});
