import { MINUTE_MS } from '@prescale/core';
import { sourceContract } from '@prescale/core/testing';
import { it } from 'vitest';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from '../../../../test/programs/prometheus.fixture.js';
import { startServer } from '../../../../test/programs/server.fixture.js';
import { prometheus } from './index.js';

function asGauge(samples) {
  const valueAt = (time) => samples.find((sample) => sample.time === time)?.value;
  return [{ series: 'load', from: samples[0]?.time, to: samples.at(-1)?.time, stepMs: MINUTE_MS, valueAt }];
}

/** A pod whose requests take a second, so that as many run as arrive. Each sample is for the minute up to it. */
function asVllm(samples) {
  const stepMs = MINUTE_MS / 4;
  const [from, to] = [samples[0]?.time - MINUTE_MS, samples.at(-1)?.time];
  const loadAt = (time) => samples.find((sample) => time <= sample.time && time > sample.time - MINUTE_MS)?.value;
  const finishedBy = (time) =>
    samples.reduce(
      (sum, sample) => sum + sample.value * Math.min(60, Math.max(0, (time - sample.time) / 1000 + 60)),
      0,
    );
  const series = (name, valueAt) => ({
    ...{ series: `vllm:${name}{job="llama"}`, from, to, stepMs },
    valueAt: (time) => (loadAt(time) === undefined ? undefined : valueAt(time)),
  });
  return [
    series('num_requests_running', loadAt),
    series('num_requests_waiting', () => 0),
    series('request_success_total', (time) => 1e6 + finishedBy(time)),
  ];
}

/** A real server that holds the backfills, behind a proxy that can answer in its place. */
async function start(backfills, options) {
  const server = await startPrometheus(backfills);
  const rig = { server, answer: forward };
  async function forward({ method, url, headers, body }) {
    const request = { method, headers: { 'content-type': headers['content-type'] }, body: body || undefined };
    const answer = await fetch(server.url + url.pathname + url.search, request);
    return { status: answer.status, body: await answer.text() };
  }
  const proxy = await startServer((request) => rig.answer(request));
  return Object.assign(rig, { proxy, source: prometheus({ url: proxy.url, ...options }) });
}

const answering = (reply) => (rig) => void (rig.answer = () => reply);

const hooks = {
  timeout: '100s',
  keepsTimes: true,
  hasHistory: true,
  hang: answering(undefined),
  fail: {
    'permission-denied': answering({ status: 401 }),
    'rate-limited': answering({ status: 429 }),
    unavailable: answering({ status: 503 }),
  },
  dispose: ({ proxy, server }) => (proxy.stop(), server.stop()),
};

describeWith(PROMETHEUS_PROGRAMS, 'prometheus keeps the contract of a source, on a real server', () => {
  const ofQuery = (samples) => start(asGauge(samples), { query: 'sum(load)' });
  for (const { name, run } of sourceContract(ofQuery, hooks)) it(name, run);

  const ofPreset = (samples) => start(asVllm(samples), { preset: 'vllm', labels: { job: 'llama' }, maxAge: '45s' });
  // That one wants the steps next to a gap too, whose rates would be too low. The presets' own tests cover past reports.
  const checks = sourceContract(ofPreset, { ...hooks, hasServers: true }).filter(
    ({ name }) => !/past reports/.test(name),
  );
  for (const { name, run } of checks) it(`vllm ${name}`, run);
});
