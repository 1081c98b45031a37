import { selectorFor } from '../matchers.js';
import { histogramsOf } from './histograms.js';
import { queueing } from './queueing.js';
import type { DescribeServers } from './server-metrics.js';

const UNANSWERED = '"abort|error"';
/** Few clients wait for this long, so a queue that holds more than this time's counted requests is losing others. */
const STALLED_SECONDS = 300;

export const vllmMetrics: DescribeServers = (labels, window) => {
  const { rate, change, level, ratio, seconds } = window;
  const named = (...names: string[]) => names.map((name) => `vllm:${name}`);
  const metric = (...names: string[]) => named(...names).map((name) => selectorFor(name, labels));
  const ended = (reason: string) => [selectorFor('vllm:request_success_total', labels, reason)];
  const { mean, meanMs, latency } = histogramsOf(labels, window);
  const [running, waiting] = [metric('num_requests_running'), metric('num_requests_waiting')];
  const [finished, aborted] = [ended(`finished_reason!~${UNANSWERED}`), ended(`finished_reason=~${UNANSWERED}`)];

  // A decode pod's prompts are external hits. Only the newest counter holds them together with the local ones.
  const localHits = `sum(${rate(metric('prefix_cache_hits_total', 'gpu_prefix_cache_hits_total'))})`;
  const externalHits = `(sum(${rate(metric('external_prefix_cache_hits_total'))}) or vector(0))`;
  const prompted = `sum(${rate(metric('prompt_tokens_total'))})`;
  const queried = `(sum(${rate(metric('prefix_cache_queries_total', 'gpu_prefix_cache_queries_total'))}) > 0 or ${prompted})`;
  const cached = ratio(metric('prompt_tokens_cached_total'), metric('prompt_tokens_total'));

  const growth = `clamp_min(sum(${change(waiting)}) / ${seconds}, 0)`;
  const accountedFor = `(sum(${rate(metric('request_success_total'))}) + ${growth})`;

  return {
    ...queueing({ running, waiting, finished, aborted }, window),
    // vLLM does not count a request whose client has hung up.
    stalled: `sum(${level(waiting)}) > clamp_min(${STALLED_SECONDS} * ${accountedFor}, 1)`,
    tokens: {
      inputTokens: mean(named('request_prompt_tokens')),
      outputTokens: mean(named('request_generation_tokens')),
      cachedShare: `${cached} or (${localHits} + ${externalHits}) / ${queried}`,
    },
    engine: {
      cacheUse: `avg(${level(metric('kv_cache_usage_perc', 'gpu_cache_usage_perc'))})`,
      // In spite of its name, the older histogram has each token, and not each request.
      tokenGapMs: meanMs(named('inter_token_latency_seconds', 'time_per_output_token_seconds')),
    },
    latencies: {
      firstToken: latency(named('time_to_first_token_seconds')),
      perToken: latency(named('request_time_per_output_token_seconds')),
      latency: latency(named('e2e_request_latency_seconds')),
    },
  };
};
