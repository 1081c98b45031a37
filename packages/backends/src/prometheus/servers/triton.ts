import { countPods } from '../count-once.js';
import { type Labels, selectorFor } from '../matchers.js';
import { histogramsOf } from './histograms.js';
import { queuedBy } from './queueing.js';
import type { DescribeServers } from './server-metrics.js';
import { SAME_TARGET } from './window.js';

// An ensemble has no queue, and reports about 2 µs a request. Handing a request to a model's thread takes far longer.
const LONGEST_ENSEMBLE_WAIT_US = 10;

/** PromQL with a series for each ensemble, and for each model that has had no request. */
export function isEnsemble(labels: Labels): string {
  const queue = selectorFor('nv_inference_queue_duration_us', labels);
  const success = selectorFor('nv_inference_request_success', labels);
  return `(${queue} == 0 or ${queue} <= ${LONGEST_ENSEMBLE_WAIT_US} * ${success})`;
}

export const tritonMetrics: DescribeServers = (labels, window) => {
  const { rate, change, level, total, seconds } = window;
  const metric = (name: string) => [selectorFor(`nv_inference_${name}`, labels)];
  const [success, pending] = [metric('request_success'), metric('pending_request_count')];
  const [requestUs, queueUs] = [rate(metric('request_duration_us')), rate(metric('queue_duration_us'))];

  // A request to an ensemble is also one to each of its steps. Beside an ensemble that is in use, any model is a step.
  const ensembles = `(${success[0]} > 0 and ${isEnsemble(labels)})`;
  const steps = `((${success[0]} unless ${isEnsemble(labels)}) and ${SAME_TARGET} ${ensembles})`;
  const fromClients = (expression: string) => `${expression} unless on (job, instance, model) ${steps}`;
  const finished = total(fromClients(rate(success)));
  const aborted = `(${total(fromClients(rate(metric('request_failure'))))} or vector(0))`;

  // There is no gauge of running requests. By Little's law they are the seconds of running that pass each second.
  const running = `clamp_min(${requestUs} - ${queueUs}, 0) / 1e6`;

  return {
    heartbeat: rate(success),
    flow: {
      arrived: `clamp_min(${finished} + ${aborted} + ${total(change(pending))} / ${seconds}, 0)`,
      finished,
      aborted,
      running: `(${total(`${running} unless ${isEnsemble(labels)}`)} or vector(0))`,
      waiting: total(level(pending)),
      replicas: countPods(level(pending)),
    },
    queued: queuedBy(`${running} unless ${isEnsemble(labels)} or vector(0)`, level(pending)),
    latencies: {
      firstToken: histogramsOf(labels, window).latency(['nv_inference_first_response_histogram_ms'], 1),
      latency: {
        meanMs: `sum(${fromClients(requestUs)}) / sum(${fromClients(rate(success))}) / 1000`,
        // Quantiles cannot be added up. The slowest pod's are an upper bound, and an idle pod's are NaN.
        quantilesMs: `max by (quantile) (${metric('request_summary_us')[0]} >= 0) / 1000`,
      },
    },
  };
};
