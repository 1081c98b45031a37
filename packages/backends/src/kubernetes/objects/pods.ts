import type { Pod } from './types.js';

export const PODS = { apiVersion: 'v1', plural: 'pods' } as const;

/** Marks a pause pod of the `placeholders` backend, and holds that backend's name. */
export const PLACEHOLDER_LABEL = 'prescale/placeholder';

/** The field selector for the pods that take room. */
export const UNFINISHED = 'status.phase!=Succeeded,status.phase!=Failed';

export const hasEnded = ({ status }: Pod): boolean => status?.phase === 'Failed' || status?.phase === 'Succeeded';

/** Whether a pod comes and goes with its node: a DaemonSet's, or a static one. */
export function belongsToNode({ metadata }: Pod): boolean {
  return metadata.ownerReferences?.some(({ kind }) => kind === 'DaemonSet' || kind === 'Node') ?? false;
}

export const isPlaceholder = ({ metadata }: Pod): boolean => metadata.labels?.[PLACEHOLDER_LABEL] !== undefined;

/** Whether a pod makes its node busy. The cluster's own services do not, as a drain moves them without loss. */
export function isWork(pod: Pod): boolean {
  const isClusterService = pod.metadata.namespace === 'kube-system' && pod.metadata.ownerReferences !== undefined;
  return !belongsToNode(pod) && !isPlaceholder(pod) && !isClusterService;
}

// A terminating pod stays Ready while it drains, but gets no new requests.
export function isServing({ metadata, status }: Pod): boolean {
  const isReady = status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True') ?? false;
  return isReady && status?.phase === 'Running' && !metadata.deletionTimestamp;
}
