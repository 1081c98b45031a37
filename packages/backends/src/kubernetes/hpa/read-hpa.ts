import type { Context, Schema } from '@prescale/core';
import type { HpaSpec } from '@prescale/core/simulate';
import { parseQuantity } from '../../accelerators/quantity.js';
import { createApi } from '../client/api.js';
import { checkKubernetesOptions, type KubernetesOptions, nameSchema } from '../client/options.js';
import { type Hpa, hpasIn } from '../objects/hpas.js';
import type { ScaleTargetRef } from '../objects/scale-target.js';
import { floorOf } from './floor.js';

/** The options of `readHpa`. */
export interface ReadHpaOptions extends KubernetesOptions {
  /** The name of the HorizontalPodAutoscaler. */
  name: string;
}

/** One metric that an HPA scales on. */
export interface HpaMetric {
  /** Of the metric, or of the resource, such as `cpu`. */
  readonly name: string;
  /** The field of its `target` that is set. */
  readonly field: 'averageValue' | 'averageUtilization' | 'value';
  /** That field as a plain number: 0.5 for `500m`. */
  readonly value: number;
}

/** An HPA as its owner set it. */
export interface HpaSettings extends Pick<HpaSpec, 'behavior'> {
  /** The owner's minimum, also while prescale holds the floor above it. */
  readonly minReplicas: number;
  /** The most replicas that it allows. */
  readonly maxReplicas: number;
  /** What it scales on. Whichever asks for the most replicas wins. */
  readonly metrics: readonly HpaMetric[];
  /** What it scales. */
  readonly scaleTarget: ScaleTargetRef;
}

interface MetricDetails {
  readonly name?: string;
  readonly metric?: { readonly name: string };
  readonly target: Partial<Record<HpaMetric['field'], string | number>> & { readonly type: string };
}

/** `{ type: 'External', external: { ... } }` and the like. */
type MetricSpec = Readonly<Record<string, string | MetricDetails>>;
type WholeHpa = Hpa & { spec: Pick<HpaSpec, 'behavior'> & { metrics?: readonly MetricSpec[] } };

/** Whatever the target's `type` says, Kubernetes goes by the first of these that is set. */
const FIELDS = ['averageValue', 'averageUtilization', 'value'] as const;

const schema: Schema = {
  type: 'object',
  required: ['namespace', 'name'],
  additionalProperties: false,
  properties: { namespace: nameSchema('The namespace of the HPA'), name: nameSchema('The name of the HPA') },
};

/** Reads an HPA's settings, for a simulation of it. It takes one `get`, and writes nothing. */
export async function readHpa(options: ReadHpaOptions, context: Context): Promise<HpaSettings> {
  checkKubernetesOptions(schema, options);
  const { namespace, name, kubeConfig } = options;
  const hpa = await createApi(kubeConfig).get<WholeHpa>({ ...hpasIn(namespace), name }, context);
  const { maxReplicas, behavior, metrics = [], scaleTargetRef: scaleTarget } = hpa.spec;
  return { minReplicas: floorOf(hpa).original, maxReplicas, behavior, metrics: metrics.flatMap(toMetric), scaleTarget };
}

function toMetric(spec: MetricSpec): HpaMetric[] {
  return Object.values(spec).flatMap((details) => {
    if (typeof details === 'string') return [];
    const { target } = details;
    // Only the metric of an object goes by the type.
    const isTotal = spec.type === 'Object' && target.type === 'Value';
    const field = isTotal ? 'value' : FIELDS.find((one) => target[one] !== undefined);
    return field
      ? [{ name: details.metric?.name ?? details.name ?? '', field, value: parseQuantity(target[field]!) }]
      : [];
  });
}
