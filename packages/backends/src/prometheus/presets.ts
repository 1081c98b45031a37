import type { Duration, SignalKind } from '@prescale/core';
import type { Summing } from './count-once.js';
import { type Labels, selectorFor } from './matchers.js';
import { endpointPickerMetrics } from './servers/endpoint-picker.js';
import type { DescribeServers } from './servers/server-metrics.js';
import { SGLANG_SHAPE, sglangGauge, sglangMetrics } from './servers/sglang.js';
import { tgiMetrics } from './servers/tgi.js';
import { isEnsemble, tritonMetrics } from './servers/triton.js';
import { vllmMetrics } from './servers/vllm.js';

/** A ready-made query and kind, for the metrics of a well-known server or exporter. */
export type PrometheusPreset =
  'vllm' | 'sglang' | 'tgi' | 'triton' | 'endpoint-picker' | 'dcgm' | 'ack-shared-gpu' | 'gke-duty-cycle' | 'cpu';

interface Preset {
  readonly kind: SignalKind;
  readonly query: (labels: Labels, sum: Summing) => string;
  /**
   * What it measures, in the plainest PromQL. It names the source, and stored history is kept only under the same name,
   * so this text must never change, however `query` does.
   */
  readonly measures: (labels: Labels) => string;
  /** In place of the usual default. */
  readonly maxAge?: Duration;
  /** For a model server: what it tells of its requests. */
  readonly servers?: DescribeServers;
}

/** What stands in front of the servers. It measures their arrivals, and has no query besides. */
type GatewayPreset = Required<Pick<Preset, 'servers'>>;

/** The sum of some gauges. */
const summed = (kind: SignalKind, metrics: readonly string[], podLabels?: readonly string[]): Preset => ({
  kind,
  query: (labels, sum) => metrics.map((metric) => sum(selectorFor(metric, labels), { podLabels })).join(' + '),
  measures: (labels) => metrics.map((metric) => `sum(${selectorFor(metric, labels)})`).join(' + '),
});

const SGLANG_GAUGES = ['num_running_reqs', 'num_queue_reqs'];

const sglang: Preset = {
  kind: 'concurrency',
  servers: sglangMetrics,
  query: (labels, sum) =>
    SGLANG_GAUGES.map((gauge) => sum(sglangGauge(gauge, labels).join(' or '), SGLANG_SHAPE)).join(' + '),
  measures: (labels) =>
    SGLANG_GAUGES.map((gauge) => selectorFor(`sglang:${gauge}`, labels))
      .map((selector) => `sum(max without (tp_rank, pp_rank, moe_ep_rank) (${selector}))`)
      .join(' + '),
};

// Triton has no gauge of running requests. By Little's law they are the seconds of running that pass each second.
const triton: Preset = {
  kind: 'concurrency',
  servers: tritonMetrics,
  query(labels, sum) {
    const select = (name: string) => selectorFor(`nv_inference_${name}`, labels);
    const [request, queue] = [select('request_duration_us'), select('queue_duration_us')];
    const running = sum(`clamp_min(rate(${request}[2m]) - rate(${queue}[2m]), 0) unless ${isEnsemble(labels)}`);
    const inModels = `${running} / 1e6 + ${sum(select('pending_request_count'))}`;
    const inEnsembles = `${sum(`rate(${request}[2m]) and ${isEnsemble(labels)}`)} / 1e6`;
    // A request to an ensemble is also one to each of its steps in turn, so the two are not added.
    return `max without (of) (${inModels} or label_replace(${inEnsembles}, "of", "ensembles", "", ""))`;
  },
  measures(labels) {
    const seconds = (of: string) => `sum(rate(${selectorFor(`nv_inference_${of}_duration_us`, labels)}[2m])) / 1e6`;
    const pending = `sum(${selectorFor('nv_inference_pending_request_count', labels)})`;
    return `clamp_min(${seconds('request')} - ${seconds('queue')}, 0) + ${pending}`;
  },
};

const dcgm: Preset = {
  ...summed('utilization', ['DCGM_FI_DEV_GPU_UTIL']),
  query(labels, sum) {
    const selectors = labelSetsOfDcgm(labels).flatMap((set) => [
      // On a partition of a card, the usual metric is absent or 0.
      selectorFor('DCGM_FI_DEV_GPU_UTIL', set, 'GPU_I_ID=""', 'GPU_I_PROFILE=""'),
      `100 * ${selectorFor('DCGM_FI_PROF_GR_ENGINE_ACTIVE', set)}`,
    ]);
    return sum(selectors.join(' or '), { podLabels: ['pod', 'exported_pod'] });
  },
};

/** Unless Prometheus honours the exporter's labels, these name the exporter, and the workload's get a prefix. */
function labelSetsOfDcgm(labels: Labels): Labels[] {
  const names = Object.keys(labels);
  const clashing = names.filter((name) => ['namespace', 'pod', 'container'].includes(name));
  if (clashing.length === 0 || names.some((name) => name.startsWith('exported_'))) return [labels];
  const exported = names.map((name) => [clashing.includes(name) ? `exported_${name}` : name, labels[name]!] as const);
  return [labels, Object.fromEntries(exported)];
}

// cAdvisor also reports each pod as a whole, and its pause container.
const coresInUse = (labels: Labels): string =>
  `rate(${selectorFor('container_cpu_usage_seconds_total', labels, 'container!=""', 'container!="POD"')}[2m])`;

export const PRESETS: Readonly<Record<PrometheusPreset, Preset | GatewayPreset>> = {
  vllm: { ...summed('concurrency', ['vllm:num_requests_running', 'vllm:num_requests_waiting']), servers: vllmMetrics },
  sglang,
  tgi: { ...summed('concurrency', ['tgi_batch_current_size', 'tgi_queue_size']), servers: tgiMetrics },
  triton,
  'endpoint-picker': { servers: endpointPickerMetrics },
  dcgm,
  'ack-shared-gpu': summed('utilization', ['DCGM_CUSTOM_PROCESS_SM_UTIL'], ['PodName']),
  'gke-duty-cycle': {
    ...summed('utilization', ['kubernetes_io:container_accelerator_duty_cycle'], ['pod_name']),
    maxAge: '5m', // A minute between samples, and up to two more before one shows.
  },
  cpu: {
    kind: 'utilization',
    query: (labels, sum) => sum(coresInUse(labels)),
    measures: (labels) => `sum(${coresInUse(labels)})`,
  },
};

export const PRESET_NAMES = Object.keys(PRESETS) as PrometheusPreset[];
