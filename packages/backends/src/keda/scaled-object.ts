import type { Notice } from '@prescale/core';
import type { Collection } from '../kubernetes/client/api.js';
import type { ScaleTargetRef } from '../kubernetes/objects/scale-target.js';

/** The part of a ScaledObject that prescale reads. */
export interface ScaledObject {
  readonly metadata: { readonly name: string; readonly annotations?: Readonly<Record<string, string>> };
  readonly spec: {
    readonly scaleTargetRef: Partial<ScaleTargetRef> & { readonly name: string };
    readonly maxReplicaCount?: number;
    readonly minReplicaCount?: number;
    readonly idleReplicaCount?: number;
    readonly fallback?: { readonly behavior?: string; readonly replicas?: number };
    readonly advanced?: { readonly scalingModifiers?: { readonly formula?: string } };
    readonly triggers?: readonly Trigger[];
  };
  readonly status?: { readonly conditions?: readonly { readonly type: string; readonly reason?: string }[] };
}

/**
 * What scales when prescale's trigger stands aside, if anything is known to.
 *
 * - `events`: a trigger that says itself whether it is active.
 * - `resources`: only `cpu` and `memory`. Alone they are always active, and beside an external trigger never.
 */
export type Successor = 'events' | 'resources' | undefined;

interface Trigger {
  readonly type: string;
  readonly metricType?: string;
  readonly metadata?: Readonly<Record<string, string>>;
}

const KEDAS_DEFAULT_MAX = 100;
const RESOURCES = ['cpu', 'memory'];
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

const workloadOf = ({ type, metadata }: Trigger) => (type.startsWith('external') ? metadata?.workload : undefined);

/** `isAside` tells which workloads give no count. */
export function successorIn({ spec }: ScaledObject, isAside: (workload: string) => boolean): Successor {
  const { triggers = [], advanced } = spec;
  const others = triggers.filter((trigger) => !isAside(workloadOf(trigger) ?? ''));
  // A formula may multiply by our 0, and a trigger of ours that we cannot tell would pass for another.
  if (advanced?.scalingModifiers?.formula || others.length === 0 || others.length === triggers.length) return undefined;
  return others.every(({ type }) => RESOURCES.includes(type)) ? 'resources' : 'events';
}

/** Whether a trigger failed at KEDA's last poll. */
export function hasFailedLately({ status }: ScaledObject): boolean {
  return status?.conditions?.some(({ type, reason }) => type === 'Ready' && reason?.endsWith('TriggerError')) ?? false;
}

/** Whether KEDA keeps this many replicas while a trigger fails. */
export function errorHolds({ spec }: ScaledObject, running: number): boolean {
  const { fallback, minReplicaCount = 0, idleReplicaCount } = spec;
  if (!fallback) return true;
  const { behavior = 'static', replicas = 0 } = fallback;
  // With 0 replicas, whatever the behaviour, KEDA takes a failed trigger for an inactive one.
  if (replicas === 0 && (minReplicaCount === 0 || idleReplicaCount !== undefined)) return false;
  return FALLBACKS_THAT_HOLD.includes(behavior) || (behavior !== 'scalingModifiers' && replicas >= running);
}

/** What to change, if the fallback could scale down while prescale cannot answer. */
export function fallbackProblem(object: ScaledObject): string | undefined {
  if (errorHolds(object, maxOf(object))) return undefined;
  return (
    `The ScaledObject ${object.metadata.name} may scale down while prescale is away. Remove its fallback, or set ` +
    'fallback.behavior to currentReplicasIfHigher and fallback.replicas to 1 or more'
  );
}

/** What would keep KEDA from following the count, or from holding on an error. */
export function problemsOf(object: ScaledObject): Notice[] {
  const problems: Notice[] = [];
  const subject = `The ScaledObject ${object.metadata.name}`;
  const ours = (object.spec.triggers ?? []).filter(workloadOf);
  if (ours.length === 0) {
    const message = `${subject} does not ask prescale. Add an external trigger with workload in its metadata`;
    problems.push({ level: 'warning', code: 'keda-trigger-missing', message });
  }
  if (ours.some(({ metricType = 'AverageValue' }) => metricType !== 'AverageValue')) {
    const message = `${subject} would multiply the count by its replicas. Remove metricType from the trigger`;
    problems.push({ level: 'error', code: 'keda-metric-type-wrong', message });
  }
  const unsafe = fallbackProblem(object);
  if (unsafe) problems.push({ level: 'error', code: 'keda-fallback-unsafe', message: unsafe });
  return problems;
}
