import { DAY_MS, SECOND_MS } from '@prescale/core';

export const SCRAPE_MS = 30 * SECOND_MS;
export const [FEWEST_PODS, MOST_PODS] = [8, 32];

const bounds = (text: string): string[] => [...text.split(' '), '+Inf'];
/** vLLM's buckets, each with a mean in seconds. */
const HISTOGRAMS: [name: string, bounds: string[], mean: number][] = [
  [
    'time_to_first_token_seconds',
    bounds(
      '0.001 0.005 0.01 0.02 0.04 0.06 0.08 0.1 0.25 0.5 0.75 1.0 2.5 5.0 7.5 10.0 20.0 40.0 80.0 160.0 640.0 2560.0',
    ),
    0.3,
  ],
  [
    'request_time_per_output_token_seconds',
    bounds('0.01 0.025 0.05 0.075 0.1 0.15 0.2 0.3 0.4 0.5 0.75 1.0 2.5 5.0 7.5 10.0 20.0 40.0 80.0'),
    0.01,
  ],
];
/** Each counter's increase for one request. */
const COUNTERS: [name: string, each: number, labels?: string][] = [
  ['request_success_total', 0.9, 'finished_reason="stop",'],
  ['request_success_total', 0.09, 'finished_reason="length",'],
  ['request_success_total', 0.01, 'finished_reason="abort",'],
  ['request_success_total', 0, 'finished_reason="error",'],
  ['prompt_tokens_total', 1000],
  ['prompt_tokens_cached_total', 250],
  ['prefix_cache_queries_total', 1000],
  ['prefix_cache_hits_total', 250],
  ['external_prefix_cache_hits_total', 0],
  ...meanOf('request_prompt_tokens', 1000),
  ...meanOf('request_generation_tokens', 200),
  ...meanOf('inter_token_latency_seconds', 0.01),
  ...meanOf('e2e_request_latency_seconds', 2.3),
  ...HISTOGRAMS.flatMap(([name, , mean]) => meanOf(name, mean)),
];
const BUCKETS = HISTOGRAMS.flatMap(([name, all, mean]) =>
  all.map((le): [string, number, string] => [
    `${name}_bucket`,
    1 - Math.exp(-Number(le.replace('Inf', 'Infinity')) / mean),
    `le="${le}",`,
  ]),
);

function meanOf(name: string, mean: number): [string, number][] {
  return [
    [`${name}_sum`, mean],
    [`${name}_count`, 1],
  ];
}

/**
 * A day of a vLLM fleet's scrapes as OpenMetrics, one series at a time. The fleet grows and shrinks over the day, and its
 * pods are new each day. It has only series that the preset reads, as Prometheus spends nothing on the others.
 */
export function* dayOfScrapes(start: number, withBuckets: boolean): Generator<string> {
  for (let pod = 0; pod < MOST_PODS; pod++) {
    const awayMs = (Math.max(0, pod + 0.5 - FEWEST_PODS) / (MOST_PODS - FEWEST_PODS)) * DAY_MS;
    const first = start + Math.round(awayMs / 2 / SCRAPE_MS) * SCRAPE_MS + pod * 900;
    const times = Array.from(
      { length: Math.round((DAY_MS - awayMs) / SCRAPE_MS) },
      (_, i) => (first + i * SCRAPE_MS) / SECOND_MS,
    );
    const day = (start / DAY_MS) % 100;
    const target = `job="llama",namespace="ml",pod="llama-${day}-${pod}",instance="10.0.${day}.${pod}:8000"`;
    const write = (series: string, valueAt: (scrape: number) => number): string =>
      times.map((time, scrape) => `${series} ${valueAt(scrape)} ${time}\n`).join('');
    const own = (name: string, labels = ''): string => `vllm:${name}{${labels}model_name="llama",engine="0",${target}}`;
    const served = (scrape: number): number => 120 * scrape + 20 * Math.sin(scrape + pod);

    yield write(`up{${target}}`, () => 1);
    yield write(own('num_requests_running'), (scrape) => Math.round(9 + 3 * Math.sin(scrape + pod)));
    yield write(own('num_requests_waiting'), (scrape) => Number((scrape + pod) % 7 === 0));
    yield write(own('kv_cache_usage_perc'), (scrape) => 0.4 + (scrape % 10) / 100);
    for (const [name, each, labels] of [...COUNTERS, ...(withBuckets ? BUCKETS : [])]) {
      yield write(own(name, labels), (scrape) => Math.round(each * (served(scrape) + 20)));
    }
  }
  yield '# EOF\n';
}
