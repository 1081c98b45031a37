import type { Collection } from '../client/api.js';
import type { Indexed } from '../client/caches.js';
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

/** An HPA's term in the cache. */
export const termOf = ({ kind, name }: ScaleTargetRef): string => `${kind}/${name}`;

/** How the HPAs of a namespace are cached. */
export function cachedHpas(namespace: string): Indexed<Hpa, Hpa> {
  return { collection: hpasIn(namespace), keep: keepHpa, termsOf: ({ spec }) => [termOf(spec.scaleTargetRef)] };
}

// Most of an HPA's size is in the records of who wrote it.
function keepHpa(hpa: Hpa): Hpa {
  const {
    name,
    uid,
    resourceVersion,
    ownerReferences,
    annotations: all = {},
    managedFields: owned = [],
  } = hpa.metadata;
  const annotations = Object.fromEntries(Object.entries(all).filter(([key]) => key.startsWith('prescale/')));
  const managedFields = owned
    .filter(({ fieldsV1 }) => fieldsV1?.['f:spec'])
    .map(({ manager, operation, fieldsV1 }) => ({ manager, operation, fieldsV1: { 'f:spec': fieldsV1!['f:spec'] } }));
  return { ...hpa, metadata: { name, uid, resourceVersion, ownerReferences, annotations, managedFields } };
}
