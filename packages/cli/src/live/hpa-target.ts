import type { HpaMetric } from '@prescale/backends/kubernetes';

/** `sum(name{...})` or `sum(rate(name{...}[2m]))`, with or without the sum. Any other query changes the unit. */
const PLAIN_TOTAL = /^(?:sum\()?(i?rate\()?([a-z_:][\w:|.-]*)(?:\[\w+\])?\)*$/i;
/** The presets that add the waiting requests, of which a fleet that keeps up has few. */
const RUNNING_PLUS_WAITING = /^(sum\([\w:]+\))\+sum\([\w:]*(?:waiting|queue)\w*\)$/;
const CPU_SECONDS = 'container_cpu_usage_seconds_total';

/**
 * The demand for each replica at which an HPA's metric is on target, if that metric is the demand itself. `measured`
 * is the demand's query or name.
 */
export function demandAimedAt(
  { name, field, value }: HpaMetric,
  { measured, capacityPerReplica }: { readonly measured: string; readonly capacityPerReplica: number },
): number | undefined {
  const bare = measured.replace(/"(?:[^"\\]|\\.)*"/g, '').replace(/\{[^}]*\}|\s/g, '');
  const [, rate, series] = PLAIN_TOTAL.exec(bare.replace(RUNNING_PLUS_WAITING, '$1')) ?? [];
  if (series === undefined || field === 'value' || !(value > 0)) return undefined;
  if (name === 'cpu' && rate && series === CPU_SECONDS) {
    // A share of the pod's request, which is what such a replica is taken to serve.
    return field === 'averageValue' ? value : (value / 100) * capacityPerReplica;
  }
  // prometheus-adapter serves the rate of `x_total` as `x`, or as `x_per_second`.
  const stem = rate ? series.replace(/_total$/, '') : series;
  const names = (rate ? [stem, `${stem}_per_second`] : [stem]).map(plain);
  return field === 'averageValue' && names.includes(plain(name)) ? value : undefined;
}

/** Adapters rewrite the punctuation and the case of a name. */
const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]+/g, '_');
