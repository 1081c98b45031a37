import { DAY_MS, HOUR_MS, MINUTE_MS } from '@prescale/core';
import { simulateServingHpa } from '@prescale/core/simulate';
import { stringify } from 'yaml';
import { tempFile } from '../cli.fixture.js';

/** Slow, so that a day has few requests to simulate. A replica is full at about half a request a second. */
export const ENGINE = {
  ...{ stepMs: 20, promptTokenMs: 0.08, outputTokenMs: 0.08, contextTokenMs: 0.00012 },
  ...{ batch: 24, cacheTokens: 200_000 },
};
export const OBJECTIVE = { firstToken: '2s', perToken: '50ms' };
export const LEAD = '20m';
export const HPA_TARGET = 12;
/** A whole number of days ends at yesterday's first midnight. */
export const END = (Math.floor(Date.now() / DAY_MS) - 1) * DAY_MS;

/** Requests a second: quiet at night, and three times that within twenty minutes from 08:00. */
export function morningRate(time: number) {
  const hour = (time % DAY_MS) / HOUR_MS;
  return 0.8 + 1.8 * Math.max(0, Math.min(1, 3 * (hour - 8), (20 - hour) / 4));
}

/** Some days under an HPA on running plus waiting requests, which is late each morning. */
export function recordedDays({ days = 4, stepMs = 5 * MINUTE_MS, engine = ENGINE, hpa = {}, ...rest } = {}) {
  const start = END - days * DAY_MS + stepMs;
  const values = Float64Array.from({ length: (days * DAY_MS) / stepMs }, (_, t) => morningRate(start + t * stepMs));
  const trace = { start, stepMs, values, inputTokens: 1500, outputTokens: 1200, cachedTokens: 300 };
  const setup = { trace, engine, objective: OBJECTIVE, leadMs: 20 * MINUTE_MS, initialReplicas: 3, seed: 7, ...rest };
  return { setup, ...simulateServingHpa(setup, { averageValue: HPA_TARGET, minReplicas: 2, ...hpa }) };
}

/** A source that tells a recorded history as the presets do. */
const SOURCE = `
import { readFileSync } from 'node:fs';
const reports = JSON.parse(readFileSync(new URL('reports.json', import.meta.url), 'utf8'));
const within = ({ from, to }) => reports.filter(({ time }) => time >= from && time <= to);
const read = async () => ({ missing: 'it only has a history' });
const heldOf = ({ time, running, waiting, arrived, finished }) => ({
  time,
  value: running + waiting,
  ...(waiting > 1 && { offered: Math.min(running + waiting, (running * arrived) / finished) }),
});
const create = () => ({
  kind: 'concurrency',
  read,
  history: async (range) => within(range).map(heldOf),
  arrivals: { kind: 'arrivals', read, history: async (range) => within(range).map(({ time, arrived }) => ({ time, value: arrived })) },
  readServers: read,
  serverHistory: async (limits, range) => within(range),
});
export const sources = { recorded: Object.assign(create, { schema: { type: 'object', properties: { note: { type: 'string' } } } }) };
`;

/** The arguments of a backtest of a workload whose source has these reports. */
export function workloadOf({ setup: { trace }, reports }, workload: object = { objective: OBJECTIVE }) {
  const llama = {
    ...{
      name: 'llama',
      demand: { recorded: {} },
      backend: { scale: { namespace: 'ml', name: 'llama', kind: 'Deployment' } },
    },
    ...{ maxReplicas: 100, lead: LEAD, interval: `${trace.stepMs / 1000}s`, predictor: 'seasonalNaive', ...workload },
  };
  const file = tempFile('prescale.yaml', stringify({ plugins: ['./recorded.mjs'], workloads: [llama] }));
  tempFile('recorded.mjs', SOURCE, file);
  tempFile('reports.json', JSON.stringify(reports), file);
  return [file, `--since=${new Date(trace.start).toISOString()}`, `--until=${new Date(END).toISOString()}`];
}

/** A recorded run as a Prometheus would have scraped it from vLLM, with each replica doing an equal share. */
export function vllmScrapes({ setup: { trace }, ready, reports }) {
  const { start, stepMs } = trace;
  const seconds = stepMs / 1000;
  const mean = (name, count, value) => [
    [`${name}_count`, '', count],
    [`${name}_sum`, '', (report) => count(report) * value(report)],
  ];
  const finished = (report) => report.finished;
  const histogram = (name, kind) => [
    ...mean(name, finished, (report) => report[kind]?.meanMs / 1000),
    [`${name}_bucket`, ',le="+Inf"', finished],
    ...reports[0][kind].within.map(({ ms }, i) => [
      `${name}_bucket`,
      `,le="${ms / 1000}"`,
      (report) => report.finished * report[kind]?.within[i].share,
    ]),
  ];
  const counters = [
    ['request_success_total', ',finished_reason="stop"', finished],
    ['request_success_total', ',finished_reason="abort"', (report) => report.aborted],
    ['prompt_tokens_total', '', (report) => report.finished * report.inputTokens],
    ['prompt_tokens_cached_total', '', (report) => report.finished * report.cachedTokens],
    ...mean('request_prompt_tokens', finished, (report) => report.inputTokens),
    ...mean('request_generation_tokens', finished, (report) => report.outputTokens),
    ...mean(
      'inter_token_latency_seconds',
      (report) => report.finished * report.outputTokens,
      (report) => report.tokenGapMs / 1000,
    ),
    ...histogram('time_to_first_token_seconds', 'firstToken'),
    ...histogram('request_time_per_output_token_seconds', 'perToken'),
  ];

  return Array.from({ length: Math.max(...ready) }, (_, pod) => {
    const series = (name, labels, values) => ({
      series: `${name}{job="llama",namespace="ml",pod="llama-${pod}",instance="10.0.0.${pod}:8000"${labels}}`,
      ...{ from: start, to: END, stepMs },
      valueAt: (time) => (pod < ready[(time - start) / stepMs] ? values[(time - start) / stepMs] : undefined),
    });
    const shares = (of) => reports.map((report, t) => (pod < ready[t] ? of(report) / ready[t] || 0 : 0));
    const summed = (values, sum = 0) => values.map((value) => (sum += seconds * value));
    return [
      series(
        'up',
        '',
        reports.map(() => 1),
      ),
      series(
        'vllm:num_requests_running',
        '',
        shares((report) => report.running),
      ),
      series(
        'vllm:num_requests_waiting',
        '',
        shares((report) => report.waiting),
      ),
      series(
        'vllm:kv_cache_usage_perc',
        '',
        reports.map((report) => report.cacheUse),
      ),
      ...counters.map(([name, labels, of]) => series(`vllm:${name}`, labels, summed(shares(of)))),
    ];
  }).flat();
}
