import { type Duration, optionError, type SignalKind } from '@prescale/core';
import type { PrometheusOptions } from './options.js';
import { PRESET_NAMES, PRESETS } from './presets.js';

interface Resolved {
  readonly text: string;
  /** For the source's `id`. */
  readonly measures: string;
  readonly kind: SignalKind;
  readonly maxAge?: Duration;
}

/** The query that the options ask for, as their own or as a preset's. */
export function resolveQuery({ query, kind, preset, labels }: PrometheusOptions): Resolved {
  if (preset === undefined) {
    if (query === undefined) throw optionError(['query'], `is required, or else a preset: ${PRESET_NAMES.join(', ')}`);
    if (labels) throw optionError(['labels'], 'are only for a preset. With a query, write them in it');
    return { text: query, measures: query, kind: kind ?? 'arrivals' };
  }
  if (query !== undefined || kind)
    throw optionError([kind ? 'kind' : 'query'], 'cannot stand beside preset, which sets it');
  // Without labels, every other workload in the cluster would count as this one's demand.
  if (!labels) throw optionError(['labels'], 'are required with a preset, such as { namespace: ml, container: llama }');
  const chosen = PRESETS[preset];
  return { text: chosen.query(labels), measures: chosen.measures(labels), kind: chosen.kind, maxAge: chosen.maxAge };
}
