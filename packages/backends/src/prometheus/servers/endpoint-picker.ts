import { optionError } from '@prescale/core';
import { type Labels, selectorFor } from '../matchers.js';
import { histogramsOf } from './histograms.js';
import type { DescribeServers, ServerMetrics } from './server-metrics.js';
import { firstOf, type Metric, SAME_TARGET, type Window } from './window.js';

/** The labels of the metrics of requests, which those of the pool lack. */
const OF_A_MODEL = ['model_name', 'target_model_name'];
/** Labels that so few of its metrics have that the others would match nothing, or too much. */
const OF_A_FEW = ['name', 'inference_pool', 'fairness_id', 'priority'];

/** llm-d's name, and then the Gateway API's, which llm-d exports too. */
const names = (name: string, ...twins: string[]): string[] => [
  `llm_d_epp_${name}`,
  ...twins.map((twin) => `inference_${twin}`),
];
const REQUESTS = names('request_total', 'objective_request_total', 'model_request_total');
const ERRORS = names('request_error_total', 'objective_request_error_total');
const QUEUE = names('flow_control_queue_size', 'extension_flow_control_queue_size');
const QUEUE_TIMES = 'flow_control_request_queue_duration_seconds_count';
// The first has no model's name, and is not in the Gateway API's picker.
const OUTCOMES = [...names('flow_control_requests_total'), ...names(QUEUE_TIMES, `extension_${QUEUE_TIMES}`)];
const DURATION = names('request_duration_seconds', 'objective_request_duration_seconds');

const select = (metric: readonly string[], labels: Labels, ...matchers: string[]): Metric =>
  metric.map((name) => selectorFor(name, labels, ...matchers));

export const endpointPickerMetrics: DescribeServers = (labels, window) => {
  const unfit = OF_A_FEW.find((name) => name in labels);
  if (unfit) {
    const instead = 'Pick the picker by its namespace and service, or by model_name';
    throw optionError(['labels', unfit], `is on only some of the endpoint picker's metrics. ${instead}`);
  }
  const { rate, level, total, ratio } = window;
  const { mean, meanMs, latency } = histogramsOf(labels, window);
  const { heartbeat, replicas, ofAllPods, average } = poolOf(labels, window);
  const orNone = (expression: string) => `(${expression} or vector(0))`;
  // Its counters appear only with the first request.
  const orIdle = (expression: string) => `(${expression} or 0 * ${replicas})`;

  // `request_total` counts a request only once it has a pod, so it sees nothing at zero replicas.
  const turnedAway = rate(select(ERRORS, labels, 'error_code=~"ServiceUnavailable|ResourceExhausted"'));
  const admitted = firstOf([rate(select(OUTCOMES, labels)), `(${rate(select(REQUESTS, labels))} or ${turnedAway})`]);
  const refused = firstOf([rate(select(OUTCOMES, labels, 'outcome!="Dispatched"')), turnedAway]);
  const arrived = `${orIdle(total(admitted))} + ${orNone(queueGrowth(labels, window))}`;

  const input = names('request_input_tokens', 'objective_input_tokens');
  const cached = names('request_cached_tokens', 'objective_prompt_cached_tokens');
  const part = (metric: string[], suffix: string) =>
    select(
      metric.map((name) => `${name}_${suffix}`),
      labels,
    );

  return {
    heartbeat,
    flow: {
      arrived: `max(clamp_min(${arrived}, 0) or label_replace(${leastArrivals(labels, window)}, "of", "least", "", ""))`,
      finished: orIdle(total(rate(part(DURATION, 'count')))),
      aborted: orNone(total(refused)),
      running: ofAllPods('average_running_requests'),
      waiting: `${orNone(ofAllPods('average_queue_size'))} + ${orNone(total(level(select(QUEUE, labels))))}`,
      replicas,
    },
    tokens: {
      inputTokens: mean(input),
      outputTokens: mean(names('request_output_tokens', 'objective_output_tokens')),
      cachedShare: ratio(part(cached, 'sum'), part(input, 'sum')),
    },
    engine: {
      cacheUse: average('average_kv_cache_utilization'),
      tokenGapMs: meanMs(names('request_streaming_itl_seconds')),
    },
    latencies: {
      // For an answer that is not streamed, this histogram has the whole time.
      firstToken: histogramsOf({ ...labels, streaming: 'true' }, window).latency(names('request_ttft_seconds')),
      perToken: latency(names('request_streaming_tpot_seconds')),
      latency: latency(DURATION),
    },
  };
};

/** A queue's series appears with its first request, so all that a new one holds is growth. */
function queueGrowth(labels: Labels, { change, total, seconds }: Window): string {
  const queue = select(QUEUE, labels);
  const earlier = firstOf(queue.map((selector) => `${selector} offset ${seconds}s`));
  return `${total(`${change(queue)} and ${earlier} or ${firstOf(queue)}`)} / ${seconds}`;
}

/** One request a window, while any waits or a counter is new. A rate sees neither, and they must wake a workload. */
function leastArrivals(labels: Labels, { seconds }: Window): string {
  const counters = [...select(REQUESTS, labels), ...select(ERRORS, labels, 'error_code="ServiceUnavailable"')];
  const isNew = counters.map((counter) => `(${counter} > 0 unless ${counter} offset ${seconds}s)`);
  return `group(${firstOf(select(QUEUE, labels))} > 0 or ${isNew.join(' or ')}) / ${seconds}`;
}

interface Pool extends Pick<ServerMetrics, 'heartbeat'> {
  readonly replicas: string;
  /** One of the picker's means over the pool's pods: times their number, and as it is. */
  readonly ofAllPods: (name: string) => string;
  readonly average: (name: string) => string;
}

function poolOf(labels: Labels, { level, change }: Window): Pool {
  const ofPicker = Object.fromEntries(Object.entries(labels).filter(([name]) => !OF_A_MODEL.includes(name)));
  const hasModel = OF_A_MODEL.some((name) => name in labels);
  const asked = [REQUESTS, ERRORS, QUEUE].flatMap((metric) => select(metric, labels)).join(' or ');
  // Each copy of a picker reports the whole pool.
  const ofPool = (expression: string) =>
    `max by (cluster, namespace, name) (${expression}${hasModel ? ` and ${SAME_TARGET} (${asked})` : ''})`;
  const ready = select(names('ready_endpoints', 'pool_ready_pods'), ofPicker);
  const pods = ofPool(firstOf(ready));
  const perPod = (name: string) => ofPool(level(select(names(name, `pool_${name}`), ofPicker)));
  return {
    heartbeat: change(hasModel ? select(REQUESTS, labels) : ready),
    replicas: `sum(${pods})`,
    ofAllPods: (name) => `sum(${perPod(name)} * ${pods})`,
    // With no pod, the picker goes on giving the last means.
    average: (name) => `avg(${perPod(name)} and ${pods} > 0)`,
  };
}
