import { optionError, type SignalKind } from '@prescale/core';

/** A ready-made query and kind, for the metrics of a well-known server or exporter. */
export type PrometheusPreset =
  'vllm' | 'sglang' | 'tgi' | 'triton' | 'dcgm' | 'ack-shared-gpu' | 'gke-duty-cycle' | 'cpu';

/** Writes the selector of a metric, with the user's labels and any further matchers. */
type Select = (metric: string, ...matchers: string[]) => string;

interface Preset {
  kind: SignalKind;
  query: (select: Select) => string;
}

const runningPlusWaiting = (running: string, waiting: string): Preset => ({
  kind: 'concurrency',
  query: (select) => `sum(${select(running)}) + sum(${select(waiting)})`,
});

const summed = (metric: string): Preset => ({ kind: 'utilization', query: (select) => `sum(${select(metric)})` });

const PRESETS: Record<PrometheusPreset, Preset> = {
  vllm: runningPlusWaiting('vllm:num_requests_running', 'vllm:num_requests_waiting'),
  sglang: {
    kind: 'concurrency',
    // The ranks of one replica each report the same requests.
    query: (select) =>
      ['sglang:num_running_reqs', 'sglang:num_queue_reqs']
        .map((metric) => `sum(max without (tp_rank, pp_rank, moe_ep_rank) (${select(metric)}))`)
        .join(' + '),
  },
  tgi: runningPlusWaiting('tgi_batch_current_size', 'tgi_queue_size'),
  triton: {
    kind: 'concurrency',
    // Triton has no gauge of running requests. By Little's law they are the seconds of running that pass each second.
    query(select) {
      const seconds = (of: string): string => `sum(rate(${select(`nv_inference_${of}_duration_us`)}[2m])) / 1e6`;
      const running = `clamp_min(${seconds('request')} - ${seconds('queue')}, 0)`;
      return `${running} + sum(${select('nv_inference_pending_request_count')})`;
    },
  },
  dcgm: summed('DCGM_FI_DEV_GPU_UTIL'),
  'ack-shared-gpu': summed('DCGM_CUSTOM_PROCESS_SM_UTIL'),
  'gke-duty-cycle': summed('kubernetes_io:container_accelerator_duty_cycle'),
  cpu: {
    kind: 'utilization',
    // cAdvisor also reports each pod as a whole, and its pause container.
    query: (select) =>
      `sum(rate(${select('container_cpu_usage_seconds_total', 'container!=""', 'container!="POD"')}[2m]))`,
  },
};

export const PRESET_NAMES = Object.keys(PRESETS) as PrometheusPreset[];

interface QueryOptions {
  query?: string;
  kind?: SignalKind;
  preset?: PrometheusPreset;
  labels?: Readonly<Record<string, string>>;
}

export function resolveQuery({ query, kind, preset, labels }: QueryOptions): { query: string; kind: SignalKind } {
  if (preset === undefined) {
    if (query === undefined) throw optionError(['query'], `is required, or else a preset: ${PRESET_NAMES.join(', ')}`);
    if (labels) throw optionError(['labels'], 'are only for a preset. With a query, write them in it');
    return { query, kind: kind ?? 'arrivals' };
  }
  if (query !== undefined || kind)
    throw optionError([kind ? 'kind' : 'query'], 'cannot stand beside preset, which sets it');
  // Without labels, every other workload in the cluster would count as this one's demand.
  if (!labels) throw optionError(['labels'], 'are required with a preset, such as { namespace: ml, pod: "llama-*" }');
  const matchers = Object.entries(labels).map(([name, value]) => matcher(name, value));
  const select: Select = (metric, ...more) => `${metric}{${[...matchers, ...more].join(', ')}}`;
  return { query: PRESETS[preset].query(select), kind: PRESETS[preset].kind };
}

function matcher(name: string, value: string): string {
  if (!/^[a-z_]\w*$/i.test(name)) throw optionError(['labels', name], 'is not a label name: use letters, digits and _');
  if (!value.includes('*')) return `${name}=${JSON.stringify(value)}`;
  const literals = value.split('*').map((text) => text.replace(/[\\.+?()[\]{}|^$]/g, '\\$&'));
  return `${name}=~${JSON.stringify(literals.join('.*'))}`;
}
