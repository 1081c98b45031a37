import type { Duration, SignalKind } from '@prescale/core';
import type { Summing } from './count-once.js';
import { type Labels, selectorFor } from './matchers.js';
import { endpointPickerMetrics } from './servers/endpoint-picker.js';
import type { DescribeServers } from './servers/server-metrics.js';
import { SGLANG_SHAPE, sglangGauge, sglangMetrics } from './servers/sglang.js';
import { tgiMetrics } from './servers/tgi.js';
import { isEnsemble, tritonMetrics } from './servers/triton.js';
import { vllmMetrics } from './servers/vllm.js';

/**
 * A ready-made query and kind, for the metrics of a well-known server or exporter.
 *
 * Each is summed over the series that `labels` pick. A pod counts once, even if two Services, two jobs or two
 * Prometheus servers scrape it, though its history then takes several times as long to load.
 *
 * - `vllm`, `sglang` and `tgi` read requests running plus waiting. `capacityPerReplica` is the requests that a replica
 *   runs at once. `sglang` reads names that start with `sglang:` or `sglang_`, and counts its ranks, and the total over
 *   priorities, once.
 * - `triton` reads the same, and works out those running from its timers. It does not add an ensemble to its steps, and
 *   knows an ensemble by requests that wait for 10 µs or less. A model that calls others from its own code is added to
 *   them, so pick one with the label `model`.
 * - `endpoint-picker` reads the requests a second that reach the picker. `capacityPerReplica` is the requests that a
 *   replica serves a second.
 * - `dcgm` reads `DCGM_FI_DEV_GPU_UTIL`, or on a MIG partition `DCGM_FI_PROF_GR_ENGINE_ACTIVE` in percent. The capacity
 *   is 100 for each card or partition. It also looks for `namespace`, `pod` and `container` with the prefix
 *   `exported_`, which is how they arrive from the exporter's chart.
 * - `ack-shared-gpu` reads `DCGM_CUSTOM_PROCESS_SM_UTIL`, whose labels are `NamespaceName`, `PodName` and
 *   `ContainerName`. The capacity is the pod's share of a card, in percent.
 * - `gke-duty-cycle` reads `kubernetes_io:container_accelerator_duty_cycle`. The capacity is 100 for each card. The
 *   metric comes late, so `maxAge` is `5m`.
 * - `cpu` reads the cores in use, from cAdvisor. The capacity is the cores of a replica.
 *
 * **A queue is served, and not learned.** Running plus waiting requests balloon when replicas come late. While at least
 * one request waits, and one for every ten that run, the four servers' presets also give a sample's `offered`: the
 * requests that would be running had the replicas kept up. That is what is learned and what a backtest replays, while
 * the count still answers the whole queue. It is the running requests times the ratio of arrivals to finishes, but at
 * most ten times the running requests, and at most the sample's value. Without the server's request counters, the value
 * is learned as it is.
 *
 * **With an objective,** the first five presets read the requests a second as they arrive, and a report of what the
 * replicas did with them. These are the source's `arrivals`, `readServers` and `serverHistory`. A `query` or another
 * preset has none. They measure:
 *
 * - `vllm`: histograms of `firstToken`, `perToken` and `latency`; input, cached and output tokens; and the KV cache. Those
 *   are `vllm:time_to_first_token_seconds`, `request_time_per_output_token_seconds`, `e2e_request_latency_seconds`,
 *   `request_prompt_tokens`, `request_generation_tokens`, `prompt_tokens_total`, the counters of the prefix cache and
 *   `kv_cache_usage_perc`, beside `request_success_total`, `inter_token_latency_seconds` and the two gauges. A
 *   release without `request_time_per_output_token_seconds` has only the mean of `perToken`.
 * - `sglang`: the same, with only the mean of `perToken`.
 * - `tgi`: `firstToken` as the queue's histogram plus the mean prefill; histograms of `perToken`, which includes the
 *   prefill, and of `latency`; and input and output tokens.
 * - `triton`: a histogram of `firstToken`, with `histogram_latencies=true`, and the mean `latency`, or the slowest
 *   pod's quantiles with `summary_latencies=true`. An ensemble that is in use stands for all the models of its pod.
 *   Pick any other with the label `model`.
 * - `endpoint-picker`: a histogram of `latency`, all three kinds of token, and the KV cache. In llm-d only, also
 *   histograms of `firstToken` and `perToken` for streamed answers.
 *
 * A histogram gives the share of requests within its bounds on either side of a limit, so a limit on a bound is
 * measured exactly. vLLM has 1 s and 2.5 s for the first token, and 25, 50 and 75 ms for each token. With only a mean,
 * misses are an estimate.
 *
 * Arrivals are the requests that finished or gave up, plus the growth of those that run or wait. vLLM does not count a
 * request whose client has hung up, so its arrivals are too low while clients time out. They are partial once the queue
 * holds more than five minutes of them.
 *
 * The window of a rate is 1.25 times `maxAge`, from one to ten minutes, and gauges are averaged over half of that. With
 * scrapes every 15 s, `maxAge: 45s` gives the shortest.
 *
 * Prefill and decode are two workloads, each with `labels` that pick its pods, such as SGLang's `engine_type`. A prompt
 * that a decode pod was handed counts as cached: by vLLM's counters of external hits, and by SGLang's `engine_type`.
 *
 * A report takes up to six requests, and four for vLLM. It is of the pods that answer. It is missing wherever the
 * arrivals rest on a gap or a partial answer, for the first two minutes of a failed scrape, and while most targets
 * fail. In a history, the last week has a whole report for each step. Before it there is one every five minutes, with
 * only the rates and the tokens.
 *
 * **The endpoint picker** stands in front of the pool, so it counts every request, also at zero replicas. The preset
 * reads llm-d's `llm_d_epp_` metrics, or else the Gateway API's `inference_` ones, and never both. With flow control,
 * arrivals are the requests that leave the picker's queue in any way, plus the queue's growth. Without it, they are
 * those that were sent to a pod or turned away for want of one.
 *
 * The workload is the whole pool. Pick its picker by the labels of the scrape, such as
 * `{ namespace: 'ml', service: 'llama-epp' }`, or by `model_name` if the pool serves one model. `name`,
 * `inference_pool`, `fairness_id` and `priority` are refused, as only some of the metrics have them.
 */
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
