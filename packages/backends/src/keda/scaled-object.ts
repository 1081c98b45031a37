import type { Notice } from '@prescale/core';
import type { Collection } from '../kubernetes/client/api.js';
import type { ScaleTargetRef } from '../kubernetes/objects/scale-target.js';

/** The part of a ScaledObject that prescale reads. */
export interface ScaledObject {
  readonly metadata: { readonly name: string; readonly annotations?: Readonly<Record<string, string>> };
  readonly spec: {
    readonly scaleTargetRef: Partial<ScaleTargetRef> & { readonly name: string };
    readonly maxReplicaCount?: number;
    readonly fallback?: { readonly behavior?: string };
    readonly triggers?: readonly Trigger[];
  };
}

interface Trigger {
  readonly type: string;
  readonly metricType?: string;
  readonly metadata?: Readonly<Record<string, string>>;
}

const KEDAS_DEFAULT_MAX = 100;
const FALLBACKS_THAT_HOLD = ['currentReplicas', 'currentReplicasIfHigher'];

export function scaledObjectsIn(namespace: string): Collection {
  return { apiVersion: 'keda.sh/v1alpha1', plural: 'scaledobjects', namespace };
}

export function targetOf({ spec }: ScaledObject): ScaleTargetRef {
  return { kind: 'Deployment', ...spec.scaleTargetRef };
}

export function maxOf({ spec }: ScaledObject): number {
  return spec.maxReplicaCount ?? KEDAS_DEFAULT_MAX;
}

/** Whether there is no other trigger to hand control back to. */
export function hasOneTrigger({ spec }: ScaledObject): boolean {
  return spec.triggers?.length === 1;
}

/** What would keep KEDA from following the count, or from holding on an error. */
export function problemsOf({ metadata: { name }, spec: { triggers = [], fallback } }: ScaledObject): Notice[] {
  const problems: Notice[] = [];
  const subject = `The ScaledObject ${name}`;
  const ours = triggers.filter(({ type, metadata }) => type.startsWith('external') && metadata?.workload);
  if (ours.length === 0) {
    const message = `${subject} does not ask prescale. Add an external trigger with workload in its metadata`;
    problems.push({ level: 'warning', code: 'keda-trigger-missing', message });
  }
  if (ours.some(({ metricType = 'AverageValue' }) => metricType !== 'AverageValue')) {
    const message = `${subject} would multiply the count by its replicas. Remove metricType from the trigger`;
    problems.push({ level: 'error', code: 'keda-metric-type-wrong', message });
  }
  if (fallback && !FALLBACKS_THAT_HOLD.includes(fallback.behavior ?? 'static')) {
    const message = `${subject} may scale down while demand is unknown. Set fallback.behavior to currentReplicasIfHigher`;
    problems.push({ level: 'warning', code: 'keda-fallback-unsafe', message });
  }
  return problems;
}
