import { MINUTE_MS } from '@prescale/core';
import { sourceContract } from '@prescale/core/testing';
import { it } from 'vitest';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from '../../../../test/programs/prometheus.fixture.js';
import { startServer } from '../../../../test/programs/server.fixture.js';
import { prometheus } from './index.js';

/** A real server that holds the samples, behind a proxy that can answer in its place. */
async function start(samples) {
  const valueAt = (time) => samples.find((sample) => sample.time === time)?.value;
  const [from, to] = [samples[0]?.time, samples.at(-1)?.time];
  const server = await startPrometheus([{ series: 'load', from, to, stepMs: MINUTE_MS, valueAt }]);
  const rig = { server, answer: forward };
  async function forward({ method, url, headers, body }) {
    const request = { method, headers: { 'content-type': headers['content-type'] }, body: body || undefined };
    const answer = await fetch(server.url + url.pathname + url.search, request);
    return { status: answer.status, body: await answer.text() };
  }
  const proxy = await startServer((request) => rig.answer(request));
  return Object.assign(rig, { proxy, source: prometheus({ url: proxy.url, query: 'sum(load)' }) });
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
  for (const { name, run } of sourceContract(start, hooks)) it(name, run);
});
