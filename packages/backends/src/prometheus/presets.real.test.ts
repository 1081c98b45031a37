import { HOUR_MS, MINUTE_MS } from '@prescale/core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from '../../../../test/programs/prometheus.fixture.js';
import { contextAt } from '../shared/context.fixture.js';
import { prometheus } from './index.js';

const NOW = (Math.floor(Date.now() / HOUR_MS) - 24) * HOUR_MS;
const FROM = NOW - 10 * MINUTE_MS;
const ODD_NAME = 'a.b"} or vector(1) \\';

/** The metric on two pods of the workload, and on one of another. */
const onPods = (metric, valueAt, more = '') =>
  ['llama-a', 'llama-b', 'other'].map((pod) => {
    return { series: `${metric}{pod="${pod}"${more}}`, from: FROM, to: NOW, stepMs: 15_000, valueAt };
  });
const gauge = (metric, value, more?) => onPods(metric, () => value, more);
const counter = (metric, perSecond, more?) => onPods(metric, (time) => 1e9 + (perSecond * (time - FROM)) / 1000, more);

const BACKFILLS = [
  ...gauge('vllm:num_requests_running', 5),
  ...gauge('vllm:num_requests_waiting', 2),
  ...[0, 1].flatMap((rank) => gauge('sglang:num_running_reqs', 6, `,tp_rank="${rank}"`)),
  ...[0, 1].flatMap((rank) => gauge('sglang:num_queue_reqs', 3, `,tp_rank="${rank}"`)),
  ...gauge('tgi_batch_current_size', 4),
  ...gauge('tgi_queue_size', 1),
  ...counter('nv_inference_request_duration_us', 5e6),
  ...counter('nv_inference_queue_duration_us', 2e6),
  ...gauge('nv_inference_pending_request_count', 1),
  ...gauge('DCGM_FI_DEV_GPU_UTIL', 60),
  ...gauge('DCGM_FI_DEV_GPU_UTIL', 7, `,model=${JSON.stringify(ODD_NAME)}`).slice(2),
  ...gauge('DCGM_CUSTOM_PROCESS_SM_UTIL', 20),
  ...gauge('kubernetes_io:container_accelerator_duty_cycle', 45),
  ...['', ',container="POD"', ',container="app"'].flatMap((more) =>
    counter('container_cpu_usage_seconds_total', 1.5, more),
  ),
];

describeWith(PROMETHEUS_PROGRAMS, 'the presets, on a real Prometheus', () => {
  let server;
  beforeAll(async () => void (server = await startPrometheus(BACKFILLS)));
  afterAll(() => server?.stop());

  it.each([
    ['vllm', 'concurrency', 14],
    ['sglang', 'concurrency', 18],
    ['tgi', 'concurrency', 10],
    ['triton', 'concurrency', 8],
    ['dcgm', 'utilization', 120],
    ['ack-shared-gpu', 'utilization', 40],
    ['gke-duty-cycle', 'utilization', 90],
    ['cpu', 'utilization', 3],
  ])('%s reads a %s of %i from the pods of the workload alone', async (preset, kind, value) => {
    const source = prometheus({ url: server.url, preset, labels: { pod: 'llama-*' } });
    const context = contextAt(NOW);
    expect(source.kind).toBe(kind);
    expect(await source.read(context)).toEqual({ time: NOW, value: expect.closeTo(value, 6) });
    expect(context.notices).toEqual([]);
    expect(await prometheus({ url: server.url, preset, labels: { pod: 'none' } }).read(context)).toHaveProperty(
      'missing',
    );
  });

  it.each([ODD_NAME, `${ODD_NAME}*`])('takes the label value %s as text', async (model) => {
    const source = prometheus({ url: server.url, preset: 'dcgm', labels: { model } });
    expect(await source.read(contextAt(NOW))).toMatchObject({ value: 7 });
  });
});
