// Series with the names and labels that each exporter's source code gives them.
import type { Backfill } from '../../../../test/programs/prometheus.fixture.js';
import { ago, NOW } from './pods.fixture.js';

const PODS = [
  { pod: 'llama-7d9f8b6c5-b2x4z', container: 'llama' },
  { pod: 'llama-7d9f8b6c5-kq8wn', container: 'llama' },
  { pod: 'llama-guard-5c4b9d8f7-t6vjm', container: 'llama-guard' },
];

function series(metric, labels, valueAt): Backfill {
  const pairs = Object.entries(labels).map(([name, value]) => `${name}=${JSON.stringify(`${value}`)}`);
  return { series: `${metric}{${pairs.join()}}`, from: ago(10), to: NOW, stepMs: 30_000, valueAt };
}
export const gauge = (metric, labels, value) => series(metric, labels, () => value);
const counter = (metric, labels, perSecond) => series(metric, labels, (time) => (perSecond * (time - ago(60))) / 1000);

/** What `exporter` gives for two pods of `llama` and one of `llama-guard`, once for each route that scrapes them. */
export function scraped(namespace: string, exporter, routes: object[] = [{}]): Backfill[] {
  return routes.flatMap((route) =>
    PODS.flatMap((pod, i) => {
      const target = { job: 'models', service: 'models', endpoint: 'metrics', instance: `10.0.0.${i}:8000`, ...route };
      return exporter({ namespace, ...pod }, target, route);
    }),
  );
}

const vllm = () => (pod, target) =>
  [0, 1].flatMap((engine) => {
    const labels = { ...pod, ...target, model_name: pod.container, engine };
    return [gauge('vllm:num_requests_running', labels, 5), gauge('vllm:num_requests_waiting', labels, 2)];
  });

const sglang =
  ({ prefix = 'sglang:', priorities = false, ranks = [{ tp_rank: 0 }, { tp_rank: 1 }] } = {}) =>
  (pod, target) =>
    ranks.flatMap((rank) => {
      const own = { model_name: pod.container, engine_type: 'unified', pp_rank: 0, moe_ep_rank: 0, ...rank };
      // Prometheus drops the empty `priority` of the total when it scrapes.
      const thirds = [[{}, 3], ...(priorities ? [0, 1].map((priority) => [{ priority }, 2 - priority]) : [])];
      return thirds.flatMap(([priority, count]) => [
        gauge(`${prefix}num_running_reqs`, { ...pod, ...target, ...own, ...priority }, 2 * count),
        gauge(`${prefix}num_queue_reqs`, { ...pod, ...target, ...own, ...priority }, count),
      ]);
    });

const tgi = () => (pod, target) => [
  gauge('tgi_batch_current_size', { ...pod, ...target }, 4),
  gauge('tgi_queue_size', { ...pod, ...target }, 1),
];

/** `models` has the requests in each model, and those of them that wait. An ensemble's wait 2 µs each. */
const triton =
  (models = { model: [5, 2] }) =>
  (pod, target) =>
    Object.entries(models).flatMap(([model, [inModel, waiting]]) => {
      const labels = { ...pod, ...target, model, version: 1 };
      return [
        counter('nv_inference_request_success', labels, 20),
        counter('nv_inference_request_duration_us', labels, inModel * 1e6),
        counter('nv_inference_queue_duration_us', labels, waiting * 1e6 || 20 * 2),
        gauge('nv_inference_pending_request_count', labels, waiting && 1),
      ];
    });

/** With a `prefix`, the usual labels name the exporter. A `partition` has a utilisation that is `absent` or `zero`. */
const dcgm =
  ({ prefix = '', partition = undefined, isProfiled = true } = {}) =>
  (pod, target) =>
    [0, 1].flatMap((i) => {
      const exporter = { namespace: 'gpu-operator', pod: 'dcgm-exporter-x7k2p', container: 'exporter' };
      const workload = Object.fromEntries(Object.entries(pod).map(([name, value]) => [prefix + name, value]));
      const gpu = partition ? 0 : i;
      const card = { gpu, UUID: `GPU-${pod.pod}-${gpu}`, device: `nvidia${gpu}`, modelName: 'NVIDIA H100' };
      const part = partition && { GPU_I_PROFILE: '3g.40gb', GPU_I_ID: i + 1 };
      const labels = { ...exporter, ...workload, ...target, ...card, ...part, Hostname: 'node' };
      return [
        ...(partition === 'absent' ? [] : [gauge('DCGM_FI_DEV_GPU_UTIL', labels, partition ? 0 : 60)]),
        ...(isProfiled ? [gauge('DCGM_FI_PROF_GR_ENGINE_ACTIVE', labels, 0.5)] : []),
      ];
    });

const ackSharedGpu =
  () =>
  ({ namespace, pod, container }, target) => {
    const labels = {
      NamespaceName: namespace,
      PodName: pod,
      ContainerName: container,
      NodeName: 'node',
      UUID: 'GPU-a',
    };
    return [gauge('DCGM_CUSTOM_PROCESS_SM_UTIL', { ...labels, ...target }, 20)];
  };

const gkeDutyCycle =
  () =>
  ({ namespace, pod, container }, _, route) =>
    [0, 1].map((i) => {
      const resource = { cluster_name: 'prod', namespace_name: namespace, pod_name: pod, container_name: container };
      const labels = { ...resource, make: 'nvidia', model: 'nvidia-l4', accelerator_id: `GPU-${i}`, ...route };
      return gauge('kubernetes_io:container_accelerator_duty_cycle', labels, 45);
    });

const cpu =
  () =>
  ({ container, ...pod }, target) =>
    [{}, { container: 'POD' }, { container }].map((of, i) => {
      const labels = {
        ...pod,
        ...of,
        ...target,
        metrics_path: '/metrics/cadvisor',
        cpu: 'total',
        id: `/kubepods/${i}`,
      };
      return counter('container_cpu_usage_seconds_total', labels, 1.5);
    });

export const EXPORTERS = {
  vllm,
  sglang,
  tgi,
  triton,
  dcgm,
  'ack-shared-gpu': ackSharedGpu,
  'gke-duty-cycle': gkeDutyCycle,
  cpu,
};
