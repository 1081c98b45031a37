import { type Capacity, SECOND_MS } from '@prescale/core';
import type { HpaSpec } from '@prescale/core/simulate';
import { amountOf } from '../../accelerators/quantity.js';
import type { Hpa } from '../objects/hpas.js';

type Field = 'averageValue' | 'averageUtilization' | 'value';
type Amounts = Partial<Record<Field, string | number>>;

interface MetricDetails {
  readonly name?: string;
  readonly metric?: { readonly name: string };
  readonly target: Amounts & { readonly type: string };
}

/** `{ type: 'External', external: { ... } }` and the like. */
type Tagged<Details> = Readonly<Record<string, string | Details>>;

/** An HPA with what it scales on, and what it last read of that. */
export type WholeHpa = Hpa & {
  readonly spec: Pick<HpaSpec, 'behavior'> & { readonly metrics?: readonly Tagged<MetricDetails>[] };
  readonly status?: {
    readonly currentReplicas?: number;
    readonly currentMetrics?: readonly Tagged<{ readonly current?: Amounts }>[] | null;
    readonly conditions?: readonly { readonly type: string; readonly status: string }[];
  };
};

const FIELDS: readonly Field[] = ['averageValue', 'averageUtilization', 'value'];
const DEFAULT_HOLD_SECONDS = 300;

/** Kubernetes goes by the first field of a target that is set. Only for the metric of an object does it heed the `type`. */
export function fieldOf(metric: Tagged<MetricDetails>): Field | undefined {
  const { target } = detailsOf(metric) ?? {};
  if (metric.type === 'Object' && target?.type === 'Value') return 'value';
  return FIELDS.find((field) => target?.[field] !== undefined);
}

export const detailsOf = <Details>(tagged: Tagged<Details> = {}): Details | undefined =>
  Object.values(tagged).find((value): value is Details => typeof value !== 'string');

/** What the HPA would do with no floor, by its own last reading. Nothing, unless it has read all of its metrics. */
export function withoutFloor({ spec, status = {} }: WholeHpa, ready: number): Capacity['autoscaler'] {
  if (status.conditions?.some((one) => one.type === 'ScalingActive' && one.status === 'False')) return undefined;
  const each = (spec.metrics ?? []).map((metric, i) => {
    const [details, field] = [detailsOf(metric), fieldOf(metric)];
    if (!details || !field) return NaN;
    const current = detailsOf(status.currentMetrics?.[i])?.current?.[field];
    // A total is divided among all the replicas. Any other reading is of those that are ready.
    const isTotal = field === 'averageValue' && (metric.type === 'External' || metric.type === 'Object');
    const replicas = (isTotal ? status.currentReplicas : ready) || NaN;
    return (replicas * amountOf(current ?? NaN)) / amountOf(details.target[field] ?? NaN);
  });
  const asks = Math.max(...each);
  const holdMs = (spec.behavior?.scaleDown?.stabilizationWindowSeconds ?? DEFAULT_HOLD_SECONDS) * SECOND_MS;
  return Number.isFinite(asks) ? { asks, holdMs } : undefined;
}
