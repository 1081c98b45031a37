import { selectorFor } from '../matchers.js';
import { histogramsOf } from './histograms.js';
import { queueing } from './queueing.js';
import type { DescribeServers } from './server-metrics.js';

export const tgiMetrics: DescribeServers = (labels, window) => {
  const metric = (name: string, ...matchers: string[]) => [selectorFor(`tgi_${name}`, labels, ...matchers)];
  const { mean, latency } = histogramsOf(labels, window);
  const [running, waiting] = [metric('batch_current_size'), metric('queue_size')];
  // `tgi_request_count` is no use for arrivals: some routes add to it twice. An invalid request needs no capacity.
  const finished = metric('request_success');
  const aborted = metric('request_failure', 'err=~"dropped|overloaded|generation"');

  // Nothing times the first token. It comes after the wait in the queue, and one prefill.
  const queue = latency(['tgi_request_queue_duration']);
  const prefillMs = histogramsOf({ ...labels, method: 'prefill' }, window).meanMs(['tgi_batch_inference_duration']);

  return {
    ...queueing({ running, waiting, finished, aborted }, window),
    tokens: { inputTokens: mean(['tgi_request_input_length']), outputTokens: mean(['tgi_request_generated_tokens']) },
    latencies: {
      firstToken: { ...queue, untimedMs: prefillMs },
      perToken: latency(['tgi_request_mean_time_per_token_duration']),
      latency: latency(['tgi_request_duration']),
    },
  };
};
