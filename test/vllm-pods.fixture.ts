// Pods that export what the world with latency reports, under vLLM's names. Each has an equal share of the requests.
import { MINUTE_MS, SECOND_MS, type ServerReport } from '@prescale/core';
import type { Backfill } from './programs/prometheus.fixture.js';

/** The world gives only the bounds on either side of a limit. They are vLLM's, and so is their spelling. */
function histogram(name, { meanMs = 0, within = [] } = {}, count) {
  const le = (ms) => (ms % SECOND_MS === 0 ? (ms / SECOND_MS).toFixed(1) : ms / SECOND_MS);
  const buckets = [...within.map(({ ms, share }) => [le(ms), share]), ['+Inf', 1]];
  return [
    ...mean(name, meanMs / SECOND_MS, count),
    ...buckets.map(([le, share]) => [`${name}_bucket{le="${le}",`, share * count]),
  ];
}

const mean = (name, value = 0, count) => [
  [`${name}_sum{`, value * count],
  [`${name}_count{`, count],
];

/** One pod's counters' increase over the minute of a report. Each key is a series up to its common labels. */
function increases(report: ServerReport) {
  const { replicas, inputTokens = 0, cachedTokens = 0, outputTokens = 0, tokenGapMs = 0 } = report;
  const [finished, aborted] = [report.finished, report.aborted].map((rate) => (60 * rate) / replicas);
  return [
    ['request_success_total{finished_reason="stop",', finished],
    ['request_success_total{finished_reason="abort",', aborted],
    ['prompt_tokens_total{', finished * inputTokens],
    ['prompt_tokens_cached_total{', finished * cachedTokens],
    ...mean('request_prompt_tokens', inputTokens, finished),
    ...mean('request_generation_tokens', outputTokens, finished),
    ...mean('inter_token_latency_seconds', tokenGapMs / SECOND_MS, finished * outputTokens),
    ...histogram('time_to_first_token_seconds', report.firstToken, finished),
    ...histogram('request_time_per_output_token_seconds', report.perToken, finished),
  ];
}

const gauges = ({ replicas, running, waiting, cacheUse }: ServerReport) => [
  ['num_requests_running{', running / replicas],
  ['num_requests_waiting{', waiting / replicas],
  ['kv_cache_usage_perc{', cacheUse],
];

/** `reports` are a minute apart. Pod 0 is there in all of them, and the others while there are that many replicas. */
export function vllmPods(model: string, reports: readonly ServerReport[]) {
  const start = reports[0].time;
  const own = `model_name="${model}",engine="0"`;
  const targetOf = (pod) => ({ job: model, pod: `${model}-${pod}`, instance: `10.0.0.${pod}:8000` });

  // Every pod that is there shows the same values, so its counters go on from day to day.
  let totals = new Map();
  const minutes = reports.map((report) => {
    totals = new Map(increases(report).map(([key, more]) => [key, (totals.get(key) ?? 0) + more]));
    return new Map([...totals, ...gauges(report)]);
  });

  return {
    targetOf,

    /** What Prometheus scraped up to the time `to`. */
    backfills(to: number): Backfill[] {
      const most = Math.max(...reports.map(({ replicas }) => replicas));
      return Array.from({ length: most }, (_, pod) => pod).flatMap((pod) => {
        const target = Object.entries(targetOf(pod)).map(([name, value]) => `${name}="${value}"`);
        const series = (series, valueIn) => ({
          series,
          from: start,
          to,
          stepMs: MINUTE_MS,
          valueAt(time) {
            const step = (time - start) / MINUTE_MS;
            return pod < reports[step].replicas ? valueIn(minutes[step]) : undefined;
          },
        });
        const ofVllm = [...minutes[0].keys()].map((key) =>
          series(`vllm:${key}${own},${target}}`, (all) => all.get(key)),
        );
        return [series(`up{${target}}`, () => 1), ...ofVllm];
      });
    },

    /** A pod's page of metrics, at any time between two reports. */
    pageAt(time: number): string {
      const steps = (time - start) / MINUTE_MS;
      const [before, after, part] = [minutes[Math.floor(steps)], minutes[Math.floor(steps) + 1], steps % 1];
      const lines = [...before].map(
        ([key, value]) => `vllm:${key}${own}} ${value + part * (after.get(key) - value)}\n`,
      );
      return lines.join('');
    },
  };
}
