import { expect, it } from 'vitest';
import { prometheus } from './index.js';

const LABELS = String.raw`namespace="ml", pod=~"a\\.b-.*"`;

// As version 0.1.0 wrote them into snapshots.
const STORED = {
  vllm: `sum(vllm:num_requests_running{${LABELS}}) + sum(vllm:num_requests_waiting{${LABELS}})`,
  sglang: `sum(max without (tp_rank, pp_rank, moe_ep_rank) (sglang:num_running_reqs{${LABELS}})) + sum(max without (tp_rank, pp_rank, moe_ep_rank) (sglang:num_queue_reqs{${LABELS}}))`,
  tgi: `sum(tgi_batch_current_size{${LABELS}}) + sum(tgi_queue_size{${LABELS}})`,
  triton: `clamp_min(sum(rate(nv_inference_request_duration_us{${LABELS}}[2m])) / 1e6 - sum(rate(nv_inference_queue_duration_us{${LABELS}}[2m])) / 1e6, 0) + sum(nv_inference_pending_request_count{${LABELS}})`,
  dcgm: `sum(DCGM_FI_DEV_GPU_UTIL{${LABELS}})`,
  'ack-shared-gpu': `sum(DCGM_CUSTOM_PROCESS_SM_UTIL{${LABELS}})`,
  'gke-duty-cycle': `sum(kubernetes_io:container_accelerator_duty_cycle{${LABELS}})`,
  cpu: `sum(rate(container_cpu_usage_seconds_total{${LABELS}, container!="", container!="POD"}[2m]))`,
};

it.each(Object.entries(STORED))('%s keeps the id that its history is stored under', (preset, query) => {
  const { id } = prometheus({ url: 'http://127.0.0.1:9090/', preset, labels: { namespace: 'ml', pod: 'a.b-*' } });
  expect(id).toBe(`prometheus http://127.0.0.1:9090 ${query}`);
});

it('a query keeps the id that its history is stored under', () => {
  const { id } = prometheus({ url: 'http://127.0.0.1:9090', query: 'rate(a[2m])', aggregate: 'sum' });
  expect(id).toBe('prometheus http://127.0.0.1:9090 sum of rate(a[2m])');
});

const URL = 'http://127.0.0.1:9090';

it.each(['vllm', 'sglang', 'tgi', 'triton', 'endpoint-picker'])(
  '%s has arrivals, with an id of their own',
  (preset) => {
    const { arrivals } = prometheus({ url: URL, preset, labels: { namespace: 'ml', pod: 'a.b-*' }, maxAge: '1m' });
    expect(arrivals).toMatchObject({ kind: 'arrivals', id: `prometheus ${URL} arrivals at ${preset}{${LABELS}}` });
  },
);

it.each([{ query: 'sum(vllm:num_requests_running)' }, { preset: 'dcgm', labels: { pod: 'a' } }])(
  '%j tells nothing of servers',
  (options) => {
    const { arrivals, readServers, serverHistory } = prometheus({ url: URL, ...options });
    expect([arrivals, readServers, serverHistory]).toEqual([undefined, undefined, undefined]);
  },
);

it("endpoint-picker measures arrivals, and refuses a label that most of the picker's metrics lack", () => {
  const picker = (labels) => prometheus({ url: URL, preset: 'endpoint-picker', labels });
  expect(picker({ service: 'epp' }).kind).toBe('arrivals');
  expect(() => picker({ inference_pool: 'llama' })).toThrow(/labels.inference_pool is on only some/);
});
