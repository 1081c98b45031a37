import type { Context, Schema } from '@prescale/core';
import type { HpaSpec } from '@prescale/core/simulate';
import { parseQuantity } from '../../accelerators/quantity.js';
import { createApi } from '../client/api.js';
import { checkKubernetesOptions, type KubernetesOptions, nameSchema } from '../client/options.js';
import { hpasIn } from '../objects/hpas.js';
import type { ScaleTargetRef } from '../objects/scale-target.js';
import { floorOf } from './floor.js';
import { ownBehavior } from './hold.js';
import { detailsOf, fieldOf, type WholeHpa } from './metrics.js';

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

const schema: Schema = {
  type: 'object',
  required: ['namespace', 'name'],
  additionalProperties: false,
  properties: { namespace: nameSchema('The namespace of the HPA'), name: nameSchema('The name of the HPA') },
};

/**
 * Reads an HPA's settings, for a simulation of it. It takes one `get`, and writes nothing.
 *
 * It gives the original `minReplicas`, even while the floor is raised. `prescale backtest --hpa` uses it.
 */
export async function readHpa(options: ReadHpaOptions, context: Context): Promise<HpaSettings> {
  checkKubernetesOptions(schema, options);
  const { namespace, name, kubeConfig } = options;
  const hpa = await createApi(kubeConfig).get<WholeHpa>({ ...hpasIn(namespace), name }, context);
  const { maxReplicas, metrics = [], scaleTargetRef: scaleTarget } = hpa.spec;
  const targets = metrics.flatMap((metric) => {
    const [details, field] = [detailsOf(metric), fieldOf(metric)];
    if (!details || !field) return [];
    return { name: details.metric?.name ?? details.name ?? '', field, value: parseQuantity(details.target[field]!) };
  });
  return { minReplicas: floorOf(hpa).original, maxReplicas, behavior: ownBehavior(hpa), metrics: targets, scaleTarget };
}
