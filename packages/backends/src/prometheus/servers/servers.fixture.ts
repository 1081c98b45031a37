// Model servers' series, with the names, labels and buckets that their source code gives them.
import { MINUTE_MS } from '@prescale/core';
import type { Backfill } from '../../../../../test/programs/prometheus.fixture.js';
import { ago, NOW } from '../pods.fixture.js';

/** What each pod does, unless a test says otherwise. A gauge may be a function of the minutes since `NOW`. */
const POD = { finished: 4, aborted: 0, running: 20, waiting: 0, cacheUse: 0.4 };
const [INPUT, CACHED, OUTPUT] = [1000, 250, 200];
/** In seconds, each with its share of the requests. */
const FIRST_TOKEN = { 0.3: 0.8, 1.8: 0.15, 3: 0.05 };
const PER_TOKEN = { 0.02: 0.9, 0.06: 0.1 };
const WHOLE = { 4: 0.75, 8: 0.25 };

const numbers = (text: string) => text.split(' ');
export const VLLM_BOUNDS = {
  firstToken: numbers(
    '0.001 0.005 0.01 0.02 0.04 0.06 0.08 0.1 0.25 0.5 0.75 1.0 2.5 5.0 7.5 10.0 20.0 40.0 80.0 160.0 640.0 2560.0',
  ),
  perToken: numbers('0.01 0.025 0.05 0.075 0.1 0.15 0.2 0.3 0.4 0.5 0.75 1.0 2.5 5.0 7.5 10.0 20.0 40.0 80.0'),
  latency: numbers(
    '0.3 0.5 0.8 1.0 1.5 2.0 2.5 5.0 10.0 15.0 20.0 30.0 40.0 50.0 60.0 120.0 240.0 480.0 960.0 1920.0 7680.0',
  ),
};
const SGLANG_BOUNDS = numbers('0.1 0.2 0.4 0.6 0.8 1.0 2.0 4.0 6.0 8.0 10.0 20.0 40.0');
const TGI_BOUNDS = Array.from({ length: 35 }, (_, i) => `${0.0001 * 1.5 ** (i + 1)}`);

/** Writers of one target's series. It is scraped from `from` to `to` minutes ago, and fails from `failsAt` on. */
function writers(target, { from = 12, to = 0, failsAt = -1, stepMs = 30_000, offsetMs = 0 }) {
  const series = (name, labels, valueAt, end = Math.max(to, failsAt)): Backfill => ({
    series: `${name}{${Object.entries({ ...target, ...labels }).map(([key, value]) => `${key}="${value}"`)}}`,
    from: ago(from) + offsetMs,
    to: ago(end),
    stepMs,
    valueAt,
  });
  const gauge = (name, value, labels = {}) => [
    series(name, labels, (time) => (typeof value === 'function' ? value((time - NOW) / MINUTE_MS) : value)),
  ];
  const counter = (name, perSecond, labels = {}) => [
    series(name, labels, (time) => (perSecond * (time - ago(from + 60))) / 1000),
  ];
  const mean = (name, value, perSecond, labels = {}) => [
    ...counter(`${name}_sum`, value * perSecond, labels),
    ...counter(`${name}_count`, perSecond, labels),
  ];
  function histogram(name, bounds, spread, perSecond, labels = {}) {
    const total = (weigh) => Object.entries(spread).reduce((sum, [value, share]) => sum + share * weigh(+value), 0);
    const bucket = (le) => counter(`${name}_bucket`, perSecond * total((value) => +!(value > +le)), { ...labels, le });
    return [...mean(name, total(Number), perSecond, labels), ...[...bounds, '+Inf'].flatMap(bucket)];
  }
  const up = series('up', {}, (time) => (time > ago(failsAt) ? 0 : 1), to);
  return { gauge, counter, mean, histogram, up };
}

/** The `pods` of a workload in `namespace`, as `exporter` gives them to each of the `routes` that scrape them. */
export function fleet(namespace: string, exporter, pods: object[] = [{}, {}], routes: object[] = [{}]): Backfill[] {
  return routes.flatMap((route) =>
    pods.flatMap((pod, i) => {
      const target = { job: namespace, namespace, pod: `pod-${i}`, instance: `${namespace}-${i}:8000`, ...route };
      const { up, ...write } = writers({ ...target, ...pod.labels }, pod);
      return [up, ...exporter(write, { ...POD, ...pod }).flat()];
    }),
  );
}

/** An `old` release has the earlier names alone. The next ones export both. */
export function vllm({ gauge, counter, mean, histogram }, pod) {
  const { finished, aborted, running, waiting, cacheUse, old, external = 0, bounds = VLLM_BOUNDS.firstToken } = pod;
  const gauges = [gauge('vllm:num_requests_running', running), gauge('vllm:num_requests_waiting', waiting)];
  if (pod.hasOnlyGauges) return gauges;
  const reasons = { stop: 0.75 * finished, length: 0.25 * finished, abort: aborted };
  const gaps = (name) => histogram(name, VLLM_BOUNDS.perToken, { 0.015: 0.9, 0.105: 0.1 }, finished * OUTPUT);
  const newer = [
    gauge('vllm:kv_cache_usage_perc', cacheUse),
    counter('vllm:prefix_cache_queries_total', finished * INPUT),
    counter('vllm:prefix_cache_hits_total', finished * CACHED),
    counter('vllm:external_prefix_cache_hits_total', finished * external),
    pod.countsCached ? counter('vllm:prompt_tokens_cached_total', finished * pod.countsCached) : [],
    gaps('vllm:inter_token_latency_seconds'),
    histogram('vllm:request_time_per_output_token_seconds', VLLM_BOUNDS.perToken, PER_TOKEN, finished),
  ];
  return [
    ...gauges,
    ...Object.entries(reasons).map(([finished_reason, rate]) =>
      counter('vllm:request_success_total', rate, { finished_reason }),
    ),
    counter('vllm:prompt_tokens_total', finished * INPUT),
    mean('vllm:request_prompt_tokens', INPUT, finished),
    mean('vllm:request_generation_tokens', OUTPUT, finished),
    histogram('vllm:time_to_first_token_seconds', bounds, FIRST_TOKEN, finished),
    histogram('vllm:e2e_request_latency_seconds', VLLM_BOUNDS.latency, WHOLE, finished),
    gauge('vllm:gpu_cache_usage_perc', cacheUse),
    counter('vllm:gpu_prefix_cache_queries_total', finished * INPUT),
    counter('vllm:gpu_prefix_cache_hits_total', finished * CACHED),
    gaps('vllm:time_per_output_token_seconds'),
    ...(old ? [] : newer),
  ];
}

/** It has two ranks and two priorities. Its counters appear with their first increase. */
export function sglang({ gauge, counter, mean, histogram }, pod) {
  const {
    finished,
    aborted,
    running,
    waiting,
    cacheUse,
    prefix = 'sglang:',
    role = 'unified',
    awaitingCache = 0,
  } = pod;
  const ofRank = (tp_rank) => {
    const labels = { engine_type: role, tp_rank, pp_rank: 0, moe_ep_rank: 0 };
    return [
      gauge(`${prefix}num_running_reqs`, running, labels),
      gauge(`${prefix}num_running_reqs`, running, { ...labels, priority: 1 }),
      gauge(`${prefix}num_queue_reqs`, waiting, labels),
      gauge(`${prefix}num_decode_prealloc_queue_reqs`, awaitingCache, labels),
      gauge(`${prefix}token_usage`, cacheUse, labels),
    ];
  };
  const ofPriority = (priority) => {
    const [labels, rate] = [{ engine_type: role, priority }, finished / 2];
    return [
      counter(`${prefix}num_requests_total`, rate, labels),
      aborted ? counter(`${prefix}num_aborted_requests_total`, aborted / 2, labels) : [],
      counter(`${prefix}prompt_tokens_total`, rate * INPUT, labels),
      counter(`${prefix}generation_tokens_total`, rate * OUTPUT, labels),
      counter(`${prefix}cached_tokens_total`, rate * CACHED, { ...labels, cache_source: 'device' }),
      histogram(`${prefix}time_to_first_token_seconds`, SGLANG_BOUNDS, FIRST_TOKEN, rate, labels),
      mean(`${prefix}inter_token_latency_seconds`, 0.024, rate * OUTPUT, labels),
      histogram(`${prefix}e2e_request_latency_seconds`, SGLANG_BOUNDS, WHOLE, rate, labels),
    ];
  };
  return [...[0, 1].flatMap(ofRank), ...(finished ? [0, 1].flatMap(ofPriority) : [])];
}

/** Its prefill takes 200 ms. */
export const tgi = ({ gauge, counter, mean, histogram }, { finished, aborted, running, waiting }) => [
  gauge('tgi_batch_current_size', running),
  gauge('tgi_queue_size', waiting),
  counter('tgi_request_count', 2 * finished),
  counter('tgi_request_success', finished),
  counter('tgi_request_failure', aborted, { err: 'overloaded' }),
  counter('tgi_request_failure', 3, { err: 'validation' }),
  mean('tgi_request_input_length', INPUT, finished),
  mean('tgi_request_generated_tokens', OUTPUT, finished),
  mean('tgi_batch_inference_duration', 0.2, finished, { method: 'prefill' }),
  mean('tgi_batch_inference_duration', 0.02, 50, { method: 'decode' }),
  histogram('tgi_request_queue_duration', TGI_BOUNDS, { 0.1: 0.8, 1.6: 0.15, 2.8: 0.05 }, finished),
  histogram('tgi_request_mean_time_per_token_duration', TGI_BOUNDS, PER_TOKEN, finished),
  histogram('tgi_request_duration', TGI_BOUNDS, WHOLE, finished),
];

/** With `isEnsemble`, each request passes through two models. With `isTimed`, histograms and summaries are on. */
export function triton({ gauge, counter, histogram }, { finished, aborted, running, waiting, isEnsemble, isTimed }) {
  const ofModel = (model, { runs, waits = 0, pending = 0, calls = finished, fails = aborted }) => {
    const labels = { model, version: 1 };
    return [
      counter('nv_inference_request_success', calls, labels),
      counter('nv_inference_request_failure', fails, { ...labels, reason: 'REJECTED' }),
      counter('nv_inference_request_duration_us', (runs + waits) * 1e6, labels),
      counter('nv_inference_queue_duration_us', waits * 1e6 || 2 * calls, labels),
      gauge('nv_inference_pending_request_count', pending, labels),
    ];
  };
  const quantiles = { 0.5: 4e6, 0.9: 5.5e6, 0.95: 7e6, 0.99: 8e6 };
  const timers = [
    histogram(
      'nv_inference_first_response_histogram_ms',
      numbers('100 500 2000 5000'),
      { 300: 0.9, 3000: 0.1 },
      finished,
    ),
    ...Object.entries(quantiles).map(([quantile, us]) => gauge('nv_inference_request_summary_us', us, { quantile })),
  ];
  return [
    ...ofModel('unused', { runs: 0, calls: 0, fails: 0 }),
    ...ofModel('model', { runs: isEnsemble ? running - 1 : running, waits: 2, pending: waiting }),
    ...(isEnsemble ? [...ofModel('prepare', { runs: 1, waits: 1 }), ...ofModel('all', { runs: running + 3 })] : []),
    ...(isTimed ? timers : []),
  ];
}

/** A picker whose pool has `ready` pods. An `old` one has only the Gateway API's names, and llm-d's has both. */
export function endpointPicker({ gauge, counter, mean, histogram }, pod) {
  const { finished, aborted, running, waiting, cacheUse, old, ready = 2, hasFlowControl = true, model = 'llama' } = pod;
  const [pool, request] = [{ name: `${model}-pool` }, { model_name: model, target_model_name: model, priority: 0 }];
  const newer = (series) => (old ? [] : series);
  const twins = (write, name, twin, labels = {}) => [
    ...newer(write(`llm_d_epp_${name}`, { ...labels, ...(labels.model_name && { fairness_id: 'default-flow' }) })),
    ...write(`inference_${twin}`, labels),
  ];
  const gauges = (value, ...names) => twins((name, labels) => gauge(name, value, labels), ...names);
  const counters = (rate, ...names) => (rate ? twins((name, labels) => counter(name, rate, labels), ...names) : []);
  const means = (value, ...names) => twins((name, labels) => mean(name, value, finished, labels), ...names, request);
  const queueTimes = 'flow_control_request_queue_duration_seconds_count';
  const flowControl = [
    gauges(waiting, 'flow_control_queue_size', 'extension_flow_control_queue_size', request),
    ...Object.entries({ Dispatched: finished, EvictedTTL: aborted }).flatMap(([outcome, rate]) => [
      counters(rate, queueTimes, `extension_${queueTimes}`, { ...request, outcome }),
      newer(rate ? counter('llm_d_epp_flow_control_requests_total', rate, { outcome, inference_pool: pool.name }) : []),
    ]),
  ];
  const answers = [
    counters(finished, 'request_total', 'objective_request_total', request),
    means(INPUT, 'request_input_tokens', 'objective_input_tokens'),
    means(CACHED, 'request_cached_tokens', 'objective_prompt_cached_tokens'),
    means(OUTPUT, 'request_output_tokens', 'objective_output_tokens'),
    twins(
      (name, labels) => histogram(name, SGLANG_BOUNDS, WHOLE, finished, labels),
      'request_duration_seconds',
      'objective_request_duration_seconds',
      request,
    ),
    newer(
      histogram('llm_d_epp_request_ttft_seconds', SGLANG_BOUNDS, FIRST_TOKEN, finished, {
        ...request,
        streaming: true,
      }),
    ),
    newer(
      histogram('llm_d_epp_request_ttft_seconds', SGLANG_BOUNDS, WHOLE, finished, { ...request, streaming: false }),
    ),
    newer(histogram('llm_d_epp_request_streaming_tpot_seconds', VLLM_BOUNDS.perToken, PER_TOKEN, finished, request)),
    newer(mean('llm_d_epp_request_streaming_itl_seconds', 0.024, finished * OUTPUT, request)),
  ];
  return [
    gauges(ready, 'ready_endpoints', 'pool_ready_pods', pool),
    gauges(running, 'average_running_requests', 'pool_average_running_requests', pool),
    gauges(1.5, 'average_queue_size', 'pool_average_queue_size', pool),
    gauges(cacheUse, 'average_kv_cache_utilization', 'pool_average_kv_cache_utilization', pool),
    counters(aborted, 'request_error_total', 'objective_request_error_total', {
      ...request,
      error_code: 'ServiceUnavailable',
    }),
    ...(hasFlowControl ? flowControl : []),
    ...(finished ? answers : []),
  ];
}
