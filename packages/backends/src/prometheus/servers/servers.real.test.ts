import { DAY_MS, MINUTE_MS } from '@prescale/core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { describeWith } from '../../../../../test/programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from '../../../../../test/programs/prometheus.fixture.js';
import { startServer } from '../../../../../test/programs/server.fixture.js';
import { contextAt } from '../../shared/context.fixture.js';
import { prometheus } from '../index.js';
import { ago, NOW } from '../pods.fixture.js';
import { endpointPicker, fleet, sglang, tgi, triton, vllm, VLLM_BOUNDS } from './servers.fixture.js';

const LIMITS = { firstToken: 2000, perToken: 50, latency: 6000 };
const EXPORTERS = { vllm, sglang, tgi, triton };
const TWICE = [{}, { job: 'again', service: 'again' }, { prometheus_replica: 'b' }];
const two = (pod) => [pod, pod];

/** Each pod finishes 4 requests a second, and drops 1. Its queue grows by 2 a second, and has lately held 1,940. */
const OVERLOADED = { aborted: 1, waiting: (minutes) => 2000 + 120 * minutes };
const WEEKS = { from: 8 * 24 * 60, stepMs: MINUTE_MS, hasOnlyGauges: true };

const BACKFILLS = [
  ...Object.entries(EXPORTERS).flatMap(([preset, exporter]) => [
    ...fleet(preset, exporter),
    ...fleet(`${preset}-overloaded`, exporter, two(OVERLOADED), TWICE),
    ...fleet(`${preset}-idle`, exporter, two({ finished: 0, running: 0 })),
  ]),
  ...fleet('old', vllm, two({ old: true })),
  ...fleet('upgrading', vllm, [{ old: true }, {}]),
  ...fleet('respelt', vllm, [{}, { bounds: VLLM_BOUNDS.firstToken.map(Number) }]),
  ...fleet('rebucketed', vllm, [{}, { bounds: [...VLLM_BOUNDS.firstToken, '2.0'] }]),
  ...fleet(
    'slow-scrapes',
    vllm,
    [20_000, 59_000].map((offsetMs) => ({ ...OVERLOADED, stepMs: MINUTE_MS, offsetMs })),
  ),
  ...fleet('split', vllm, [
    { labels: { role: 'prefill' } },
    { labels: { role: 'decode' }, external: 750 },
    { labels: { role: 'newest' }, countsCached: 999 },
  ]),
  ...fleet('sglang-split', sglang, [{ role: 'prefill' }, { role: 'decode', awaitingCache: 7 }]),
  ...fleet('underscores', sglang, [{ prefix: 'sglang_' }, {}]),
  ...fleet('ensemble', triton, two({ isEnsemble: true })),
  ...fleet('timed', triton, two({ isTimed: true })),
  ...fleet('gauges', vllm, two({ ...OVERLOADED, hasOnlyGauges: true })),
  ...fleet('draining', vllm, two({ waiting: (minutes) => 500 - 120 * minutes })),
  ...fleet('abandoned', vllm, two({ waiting: (minutes) => 100 - 600 * minutes })),
  ...fleet('stalled', vllm, two({ finished: 0.001, waiting: (minutes) => 3000 + 240 * minutes })),
  ...fleet('one-fails', vllm, [{}, {}, { failsAt: 6 }]),
  ...fleet('most-fail', vllm, [{}, { failsAt: 6 }, { failsAt: 6 }]),
  ...fleet('ended', vllm, two({ to: 6 })),
  ...fleet('shrunk', vllm, [{}, {}, { to: 6 }]),
  ...fleet('weeks', (write) => [...vllm(write, { ...WEEKS, running: 20, waiting: 0 }), ...ofWeeks(write)], [WEEKS]),
  ...fleet('picker', endpointPicker, two({ ...OVERLOADED, ready: 3 }), TWICE),
  ...fleet('picker-old', endpointPicker, [{ ...OVERLOADED, old: true }]),
  ...fleet('picker-plain', endpointPicker, [{ hasFlowControl: false }]),
  ...fleet('pickers', endpointPicker, [
    { ...OVERLOADED, model: 'mistral' },
    { model: 'qwen', ready: 9 },
  ]),
  ...Object.entries({
    unused: { hasFlowControl: false },
    queueing: OVERLOADED,
    refusing: { hasFlowControl: false, aborted: 2 },
    waiting: { waiting: 1 },
    burst: { waiting: (minutes) => (minutes > -0.5 ? 30 : undefined) },
  }).flatMap(([name, pod]) => fleet(`zero-${name}`, endpointPicker, [{ ready: 0, finished: 0, ...pod }])),
];

function ofWeeks({ counter, mean }) {
  return [
    counter('vllm:request_success_total', 4, { finished_reason: 'stop' }),
    mean('vllm:request_prompt_tokens', 1000, 4),
  ];
}

/** `expected`, with each number matched to three decimals. */
function about(expected) {
  if (typeof expected === 'number') return expect.closeTo(expected, 3);
  if (Array.isArray(expected)) return expected.map(about);
  const isPlain = expected?.constructor === Object;
  return isPlain ? Object.fromEntries(Object.entries(expected).map(([key, value]) => [key, about(value)])) : expected;
}

const timed = (meanMs, ...points) => ({ meanMs, within: points.map(([ms, share]) => ({ ms, share })) });
const STEADY = { time: NOW, replicas: 2, arrived: 8, finished: 8, aborted: 0, running: 40, waiting: 0 };
const TOKENS = { inputTokens: 1000, outputTokens: 200 };
const ENGINE = { ...TOKENS, cachedTokens: 250, cacheUse: 0.4, tokenGapMs: 24 };
const tgiBound = (power) => 0.1 * 1.5 ** power;
const REPORTS = {
  vllm: {
    ...STEADY,
    ...ENGINE,
    firstToken: timed(660, [1000, 0.8], [2500, 0.95]),
    perToken: timed(24, [50, 0.9]),
    latency: timed(5000, [5000, 0.75], [10_000, 1]),
  },
  sglang: {
    ...STEADY,
    ...ENGINE,
    firstToken: timed(660, [2000, 0.95]),
    perToken: { meanMs: 24 },
    latency: timed(5000, [6000, 0.75]),
  },
  tgi: {
    ...STEADY,
    ...TOKENS,
    firstToken: timed(660, [tgiBound(24) + 200, 0.95], [tgiBound(25) + 200, 0.95]),
    perToken: timed(24, [tgiBound(15), 0.9], [tgiBound(16), 1]),
    latency: timed(5000, [tgiBound(27), 0.75], [tgiBound(28), 1]),
  },
  triton: { ...STEADY, latency: { meanMs: 5500 } },
};

describeWith(PROMETHEUS_PROGRAMS, "the servers' presets, on a real Prometheus", () => {
  let server;
  beforeAll(async () => void (server = await startPrometheus(BACKFILLS)));
  afterAll(() => server?.stop());

  const source = (preset, labels, url = server.url) =>
    prometheus({ url, preset, labels: typeof labels === 'string' ? { namespace: labels } : labels });
  const only = (time) => ({ from: time, to: time, stepMs: MINUTE_MS });

  /** The live report, which the history must agree with. */
  async function reportOf(preset, labels, time = NOW) {
    const { readServers, serverHistory } = source(preset, labels);
    const report = await readServers(LIMITS, contextAt(time));
    expect(await serverHistory(LIMITS, only(time), contextAt(NOW))).toEqual(report.missing ? [] : [about(report)]);
    return report;
  }

  async function sampleOf({ read, history }) {
    const sample = await read(contextAt(NOW));
    expect(await history(only(NOW), contextAt(NOW))).toEqual(sample.missing ? [] : [about(sample)]);
    return sample;
  }
  const arrivalsOf = (preset, labels) => sampleOf(source(preset, labels).arrivals);
  const reading = (value, more = {}) => about({ time: NOW, value, ...more });

  /** The real server, with `change` made to each answer. */
  async function proxied(change = (answer) => answer) {
    const proxy = await startServer(async ({ url }) => {
      const answer = await (await fetch(server.url + url.pathname + url.search)).json();
      const { code = 200, ...body } = change(answer, url.searchParams.get('query'));
      return { status: code, body: JSON.stringify(body) };
    });
    onTestFinished(proxy.stop);
    return proxy;
  }

  describe.each(Object.keys(EXPORTERS))('%s', (preset) => {
    it('reports what the servers do, with the bounds on either side of each limit', async () => {
      expect(await reportOf(preset, preset)).toEqual(about(REPORTS[preset]));
      expect(await arrivalsOf(preset, preset)).toEqual(reading(8));
    });

    it('counts those that give up or queue as arrivals, and a pod that is scraped thrice once', async () => {
      const overloaded = { ...STEADY, arrived: 14, aborted: 2, waiting: 3880 };
      expect(await reportOf(preset, `${preset}-overloaded`)).toMatchObject(about(overloaded));
      expect(await arrivalsOf(preset, `${preset}-overloaded`)).toEqual(reading(14));
    });

    it('offers the slots that the arrivals need, only while a queue stands', async () => {
      expect(await sampleOf(source(preset, `${preset}-overloaded`))).toEqual(reading(4040, { offered: (40 * 14) / 8 }));
      expect(await sampleOf(source(preset, preset))).toEqual(reading(40));
    });

    it('gives idle servers a true zero, and no means', async () => {
      const { cacheUse, ...report } = await reportOf(preset, `${preset}-idle`);
      const idle = { ...STEADY, arrived: 0, finished: 0, running: 0 };
      expect(report).toEqual(about(idle));
      expect(cacheUse).toEqual(about(REPORTS[preset].cacheUse));
      expect(await arrivalsOf(preset, `${preset}-idle`)).toEqual(reading(0));
    });
  });

  it.each([...Object.keys(EXPORTERS), 'endpoint-picker'])('%s is missing where nothing matches', async (preset) => {
    expect(await reportOf(preset, 'none')).toHaveProperty('missing');
    expect(await arrivalsOf(preset, 'none')).toHaveProperty('missing');
  });

  it.each([
    ...Object.keys(EXPORTERS).map((preset) => [preset, { namespace: preset }]),
    ['endpoint-picker', { namespace: 'pickers', model_name: 'qwen' }],
  ])('%s reads a report in a few requests, by GET', async (preset, labels) => {
    const { url, requests } = await proxied();
    expect(await source(preset, labels, url).readServers(LIMITS, contextAt(NOW))).toHaveProperty('arrived');
    expect(requests.length).toBeLessThanOrEqual(preset === 'endpoint-picker' ? 6 : 4);
    expect(requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  });

  it.each([
    ["vLLM's older names, which time tokens and not requests", 'vllm', 'old', { perToken: { meanMs: 24 } }],
    ['a fleet of two releases', 'vllm', 'upgrading', {}],
    ['a bound that is spelt in two ways', 'vllm', 'respelt', {}],
    ['no bound that only some pods have', 'vllm', 'rebucketed', {}],
    ['only the pods that are left', 'vllm', 'shrunk', {}],
    ["both of SGLang's spellings", 'sglang', 'underscores', {}],
    ['a Triton ensemble without its steps', 'triton', 'ensemble', { latency: { meanMs: 5750 } }],
    [
      "Triton's histogram and summary",
      'triton',
      'timed',
      { firstToken: timed(570, [2000, 0.9]), latency: timed(5500, [5500, 0.9], [7000, 0.95]) },
    ],
  ])('reads %s', async (_, preset, namespace, differences) => {
    expect(await reportOf(preset, namespace)).toEqual(about({ ...REPORTS[preset], ...differences }));
  });

  it('gives the spread only of a latency that has a limit', async () => {
    const { firstToken, perToken } = await source('vllm', 'vllm').readServers({ firstToken: 1 }, contextAt(NOW));
    expect([firstToken, perToken]).toEqual(about([timed(660, [1, 0]), { meanMs: 24 }]));
  });

  it("gives a limit beyond Triton's quantiles the share of the last", async () => {
    const { latency } = await source('triton', 'timed').readServers({ latency: 9000 }, contextAt(NOW));
    expect(latency).toEqual(about(timed(5500, [9000, 0.99])));
  });

  it('is right at any moment between scrapes that are a minute apart', async () => {
    const { readServers } = source('vllm', 'slow-scrapes');
    for (let time = ago(2); time < ago(1); time += 7000) {
      expect(await readServers(LIMITS, contextAt(time))).toMatchObject(
        about({ replicas: 2, arrived: 14, finished: 8 }),
      );
    }
  });

  it.each([
    ['vllm', { namespace: 'split', role: 'prefill' }, { cachedTokens: 250 }],
    ['vllm', { namespace: 'split', role: 'decode' }, { cachedTokens: 1000 }],
    ['vllm', { namespace: 'split', role: 'newest' }, { cachedTokens: 999 }],
    ['sglang', { namespace: 'sglang-split', engine_type: 'prefill' }, { cachedTokens: 250, waiting: 0 }],
    ['sglang', { namespace: 'sglang-split', engine_type: 'decode' }, { cachedTokens: 1000, waiting: 7 }],
  ])('%s tells prefill from decode by %j', async (preset, labels, expected) => {
    expect(await reportOf(preset, labels)).toMatchObject(about({ replicas: 1, arrived: 4, ...expected }));
  });

  describe('with a queue', () => {
    it('takes less to arrive than finishes while it drains, and never less than nothing', async () => {
      expect(await arrivalsOf('vllm', 'draining')).toEqual(reading(4));
      expect(await sampleOf(source('vllm', 'draining'))).toEqual(reading(1040, { offered: 20 }));
      expect(await arrivalsOf('vllm', 'abandoned')).toEqual(reading(0));
    });

    it('does not divide by next to no finishes, or take the arrivals for whole', async () => {
      expect(await sampleOf(source('vllm', 'stalled'))).toEqual(reading(6040, { offered: 400 }));
      expect(await arrivalsOf('vllm', 'stalled')).toEqual(
        reading(8.002, { partial: expect.stringMatching(/give up/) }),
      );
    });

    it('reads as before without the counters, and does not take their lack for no arrivals', async () => {
      expect(await sampleOf(source('vllm', 'gauges'))).toEqual(reading(4040));
      expect(await arrivalsOf('vllm', 'gauges')).toHaveProperty('missing');
      expect(await reportOf('vllm', 'gauges')).toHaveProperty('missing');
    });

    it('reads as before if the server refuses to give the rates', async () => {
      const refusal = { code: 422, status: 'error', error: 'too many samples' };
      const { url } = await proxied((answer, query) => (query.includes('request_success') ? refusal : answer));
      expect(await sampleOf(source('vllm', 'vllm-overloaded', url))).toEqual(reading(4040));
    });
  });

  describe('with scrapes that fail or stop', () => {
    const lastMinutes = { from: ago(8), to: NOW, stepMs: MINUTE_MS };

    it.each(['one-fails', 'most-fail', 'ended'])('no pod ever looks lighter than it is: %s', async (namespace) => {
      const { readServers, serverHistory } = source('vllm', namespace);
      const reports = await serverHistory(LIMITS, lastMinutes, contextAt(NOW));
      expect(reports.length).toBeGreaterThan(1);
      for (let time = ago(8); time <= NOW; time += 45_000) reports.push(await readServers(LIMITS, contextAt(time)));
      for (const { replicas, arrived, running } of reports.filter(({ missing }) => !missing)) {
        expect([arrived / replicas, running / replicas]).toEqual(about([4, 20]));
      }
    });

    it('reports the pods that answer if they are most, while the arrivals are a lower bound', async () => {
      expect(await reportOf('vllm', 'one-fails')).toEqual(about(REPORTS.vllm));
      expect(await arrivalsOf('vllm', 'one-fails')).toEqual(reading(8, { partial: expect.stringContaining('1 of 3') }));
      expect(await reportOf('vllm', 'most-fail')).toEqual({ missing: expect.stringContaining('2 of 3') });
    });

    it('gives no report from a partial answer', async () => {
      const { url } = await proxied((answer) => ({ ...answer, warnings: ['a store did not answer'] }));
      const { readServers, serverHistory } = source('vllm', 'vllm', url);
      expect(await readServers(LIMITS, contextAt(NOW))).toEqual({ missing: 'the server gave a partial answer' });
      expect(await serverHistory(LIMITS, lastMinutes, contextAt(NOW))).toEqual([]);
    });
  });

  it('gives a whole report for each minute of the last week, and a brief one every five minutes before', async () => {
    const range = { from: NOW - 7.5 * DAY_MS, to: NOW, stepMs: MINUTE_MS };
    const reports = await source('vllm', 'weeks').serverHistory(LIMITS, range, contextAt(NOW));
    const minutes = (count, from, step) => Array.from({ length: count }, (_, i) => from + i * step * MINUTE_MS);
    const times = [...minutes(144, range.from, 5), ...minutes(7 * 1440 + 1, NOW - 7 * DAY_MS, 1)];
    expect(reports.map(({ time }) => time).join()).toBe(times.join());
    const brief = { replicas: 1, arrived: 4, finished: 4, inputTokens: 1000 };
    expect(reports[143]).toEqual(about({ time: times[143], ...brief }));
    expect(reports[144]).toEqual(about({ time: times[144], ...brief, aborted: 0, running: 20, waiting: 0 }));
  });

  it('names the series behind the arrivals', async () => {
    const names = await source('vllm', 'vllm').arrivals.matches(contextAt(NOW));
    expect(new Set(names.map((name) => name.split('{')[0]))).toEqual(
      new Set(['vllm:num_requests_running', 'vllm:num_requests_waiting', 'vllm:request_success_total']),
    );
  });

  describe('endpoint-picker', () => {
    const ONE = { ...STEADY, ...ENGINE, arrived: 7, finished: 4, aborted: 1, waiting: 1943 };
    const { firstToken, latency } = REPORTS.sglang;
    const LATENCIES = { firstToken, latency, perToken: REPORTS.vllm.perToken };

    it.each([
      [
        'two copies that are each scraped thrice, and not their deprecated twins',
        'picker',
        { ...ONE, ...LATENCIES, replicas: 3, arrived: 14, finished: 8, aborted: 2, running: 60, waiting: 3884.5 },
      ],
      ["the Gateway API's names", 'picker-old', { ...ONE, tokenGapMs: undefined, latency }],
      ['a picker with no flow control', 'picker-plain', { ...ONE, ...LATENCIES, arrived: 4, aborted: 0, waiting: 3 }],
      ["a model's own picker", { namespace: 'pickers', model_name: 'mistral' }, { ...ONE, ...LATENCIES }],
    ])('reads %s', async (_, labels, report) => {
      expect(await reportOf('endpoint-picker', labels)).toEqual(about(report));
      expect(await sampleOf(source('endpoint-picker', labels))).toEqual(reading(report.arrived));
    });

    it.each([
      ['no request yet', 'unused', 0],
      ['requests that queue and expire', 'queueing', 3],
      ['requests that are turned away, with no flow control', 'refusing', 2],
      ['one request that has waited for long', 'waiting', 1 / 150],
      ['the first requests ever, in a single scrape', 'burst', 30 / 150],
    ])('at zero replicas, reads %s', async (_, name, arrived) => {
      expect(await sampleOf(source('endpoint-picker', `zero-${name}`))).toEqual(reading(arrived));
      const report = await reportOf('endpoint-picker', `zero-${name}`);
      expect(report).toMatchObject(about({ replicas: 0, arrived, finished: 0, running: 0 }));
      expect(report).not.toHaveProperty('cacheUse');
    });
  });
});
