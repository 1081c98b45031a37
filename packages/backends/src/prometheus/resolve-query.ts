import { type Duration, optionError, type SignalKind } from '@prescale/core';
import { sumByPod, sumOnce } from './count-once.js';
import { selectorFor } from './matchers.js';
import type { PrometheusOptions } from './options.js';
import { PRESET_NAMES, PRESETS } from './presets.js';
import type { DescribeServers, ServerMetrics } from './servers/server-metrics.js';
import type { Window } from './servers/window.js';

export interface Demand {
  readonly text: string;
  /** For the source's `id`. */
  readonly measures: string;
  readonly kind: SignalKind;
  /** A query with a series for each pod, if there may be one. */
  readonly byPod?: string;
}

interface Servers {
  readonly describe: (window: Window) => ServerMetrics;
  /** For the `id` of their arrivals. Stored history is kept only under the same text. */
  readonly measures: string;
}

/** Without a demand of its own, a source measures the servers' arrivals. */
type Resolved = { readonly maxAge?: Duration } & (
  { readonly demand: Demand; readonly servers?: undefined } | { readonly demand?: Demand; readonly servers: Servers }
);

/** The query that the options ask for, as their own or as a preset's. */
export function resolveQuery({ query, kind, preset, labels, aggregate }: PrometheusOptions): Resolved {
  if (preset === undefined) {
    if (query === undefined) throw optionError(['query'], `is required, or else a preset: ${PRESET_NAMES.join(', ')}`);
    if (labels) throw optionError(['labels'], 'are only for a preset. With a query, write them in it');
    return { demand: { text: query, measures: query, kind: kind ?? 'arrivals', byPod: aggregate && query } };
  }
  if (query !== undefined || kind)
    throw optionError([kind ? 'kind' : 'query'], 'cannot stand beside preset, which sets it');
  // Without labels, every other workload in the cluster would count as this one's demand.
  if (!labels) throw optionError(['labels'], 'are required with a preset, such as { namespace: ml, container: llama }');
  const chosen = PRESETS[preset];
  const serversBy = (describe: DescribeServers): Servers => ({
    describe: (window) => describe(labels, window),
    measures: `arrivals at ${selectorFor(preset, labels)}`,
  });
  if (!('query' in chosen)) return { servers: serversBy(chosen.servers) };
  const [text, byPod] = [chosen.query(labels, sumOnce), chosen.query(labels, sumByPod)];
  const demand = { text, byPod, measures: chosen.measures(labels), kind: chosen.kind };
  return chosen.servers ? { demand, servers: serversBy(chosen.servers) } : { demand, maxAge: chosen.maxAge };
}
