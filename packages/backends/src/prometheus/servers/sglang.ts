import type { Shape } from '../count-once.js';
import { type Labels, selectorFor } from '../matchers.js';
import { histogramsOf } from './histograms.js';
import { queueing } from './queueing.js';
import type { DescribeServers } from './server-metrics.js';
import type { Metric } from './window.js';

/** The ranks of one replica each report the same requests. */
export const SGLANG_SHAPE: Shape = { repeatedBy: ['tp_rank', 'pp_rank', 'moe_ep_rank'] };

/** Its client library turns the colon into an underscore for a scraper that does not ask for UTF-8 names. */
const spellings = (name: string): string[] => [`sglang:${name}`, `sglang_${name}`];

/** With priority scheduling, a gauge's total stands beside a series for each priority. A counter has no total. */
export const sglangGauge = (name: string, labels: Labels, ...matchers: string[]): Metric =>
  spellings(name).map((spelling) => selectorFor(spelling, { priority: '', ...labels }, ...matchers));

export const sglangMetrics: DescribeServers = (labels, window) => {
  const { level, total, ratio } = window;
  const counter = (name: string) => spellings(name).map((spelling) => selectorFor(spelling, labels));
  const gauge = (name: string, ...matchers: string[]) => sglangGauge(name, labels, ...matchers);
  const { meanMs, latency } = histogramsOf(labels, window);
  const [running, waiting] = [gauge('num_running_reqs'), gauge('num_queue_reqs')];
  const [finished, aborted] = [counter('num_requests_total'), counter('num_aborted_requests_total')];
  const { flow, ...checks } = queueing({ running, waiting, finished, aborted, shape: SGLANG_SHAPE }, window);

  // A decode pod computes no prompt, and its requests wait for cache in a queue of their own.
  const hasPods = (role: string) => `group(${level(gauge('num_running_reqs', `engine_type${role}`))})`;
  const onlyDecodes = `(${hasPods('="decode"')} unless ${hasPods('!="decode"')})`;
  const awaitingCache = total(level(gauge('num_decode_prealloc_queue_reqs', 'engine_type="decode"')), SGLANG_SHAPE);

  return {
    ...checks,
    flow: { ...flow, waiting: `${flow.waiting} + (${awaitingCache} or vector(0))` },
    tokens: {
      inputTokens: ratio(counter('prompt_tokens_total'), finished),
      outputTokens: ratio(counter('generation_tokens_total'), finished),
      cachedShare: `${onlyDecodes} or ${ratio(counter('cached_tokens_total'), counter('prompt_tokens_total'))}`,
    },
    engine: {
      cacheUse: `avg(${level(gauge('token_usage'))})`,
      tokenGapMs: meanMs(spellings('inter_token_latency_seconds')),
    },
    latencies: {
      firstToken: latency(spellings('time_to_first_token_seconds')),
      latency: latency(spellings('e2e_request_latency_seconds')),
    },
  };
};
