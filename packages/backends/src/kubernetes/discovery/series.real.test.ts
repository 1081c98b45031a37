import { MINUTE_MS } from '@prescale/core';
import { expect, it, onTestFinished } from 'vitest';
import { describeWith } from '../../../../../test/programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from '../../../../../test/programs/prometheus.fixture.js';
import { prometheus } from '../../prometheus/prometheus.js';
import { sourcesOf } from './series.js';

describeWith(PROMETHEUS_PROGRAMS, "a target's series", () => {
  it("are those of its own pods in each revision, and not a neighbour's or another namespace's", async () => {
    const now = Date.now();
    const pods = [
      ['ml', 'llama-75675f5897-7cj7x', 1],
      ['ml', 'llama-5d78c9869d-x2x4z', 2],
      ['ml', 'llama-guard-5d78c9869d-x2x4z', 100],
      ['other', 'llama-5d78c9869d-x2x4z', 1000],
    ];
    const span = { from: now - 10 * MINUTE_MS, to: now + MINUTE_MS, stepMs: 15_000 };
    const backfills = pods.flatMap(([namespace, pod, load]) => {
      const series = (name, more = '') => `vllm:${name}{${more}namespace="${namespace}",pod="${pod}"}`;
      const finished = (time) => (load * (time - span.from)) / 1000;
      return [
        { ...span, series: series('num_requests_running'), valueAt: () => load },
        { ...span, series: series('num_requests_waiting'), valueAt: () => 0 },
        { ...span, series: series('request_success_total', 'finished_reason="stop",'), valueAt: finished },
      ];
    });
    const { url, stop } = await startPrometheus(backfills);
    onTestFinished(stop);

    const sources = { vllm: { create: (series) => prometheus({ url, preset: 'vllm', ...series }) } };
    const place = { namespace: 'ml', target: { kind: 'Deployment', name: 'llama' } };
    const { demand } = sourcesOf({}, place, { namespaces: ['ml'], sources });
    const context = { now, signal: new AbortController().signal, emit() {} };
    expect((await demand.read(context)).value).toBe(3);
    expect((await demand.arrivals.read(context)).value).toBeCloseTo(3);
  });
});
