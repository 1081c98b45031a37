import type { Collection } from '../client/api.js';
import type { ScaleTargetRef } from './scale-target.js';
import type { FieldsOwned } from './types.js';

/** The part of a HorizontalPodAutoscaler that prescale reads. */
export interface Hpa {
  readonly metadata: {
    readonly name: string;
    readonly uid?: string;
    readonly resourceVersion: string;
    readonly managedFields?: readonly FieldsOwned[];
    readonly annotations?: Readonly<Record<string, string>>;
    readonly ownerReferences?: readonly { kind: string; name: string; controller?: boolean }[];
  };
  readonly spec: {
    readonly scaleTargetRef: ScaleTargetRef;
    readonly minReplicas?: number;
    readonly maxReplicas: number;
  };
}

export function hpasIn(namespace: string): Collection {
  return { apiVersion: 'autoscaling/v2', plural: 'horizontalpodautoscalers', namespace };
}
