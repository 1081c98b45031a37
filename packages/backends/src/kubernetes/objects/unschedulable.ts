import { formatDuration, MINUTE_MS, type Shortfall } from '@prescale/core';
import type { Condition, Pod } from './types.js';

// The Cluster Autoscaler gives a node as long. Before that, a refused pod is the usual way to ask for one.
const PATIENCE_MS = 15 * MINUTE_MS;
// Longer than most pods take to end, and so to make room for their successors.
const ROLLOUT_PATIENCE_MS = 2 * MINUTE_MS;

/** The pods that the scheduler has refused for long, up to the `missing` replicas. */
export function unschedulable(pods: readonly Pod[], missing: number, now: number): Shortfall | undefined {
  const refusals = pods.flatMap((pod) => refusalSince(pod, now - PATIENCE_MS) ?? []);
  const count = Math.min(missing, refusals.length);
  if (count === 0) return undefined;
  const message = `the scheduler has found no node in ${formatDuration(PATIENCE_MS)}. ${refusals[0]!.message ?? ''}`;
  return { count, reason: 'unschedulable', message: message.trim() };
}

/** Of one workload's pods, a new one that has no room, while the old ones wait for it before they go. */
export function stuckSurge(pods: readonly Pod[], now: number): Pod | undefined {
  if (pods.some(({ metadata }) => metadata.deletionTimestamp)) return undefined;
  const revisionOf = ({ metadata }: Pod) => metadata.labels?.['pod-template-hash'];
  const running = [...new Set(pods.filter(({ spec }) => spec.nodeName).map(revisionOf))];
  return pods.find(
    (pod) => refusalSince(pod, now - ROLLOUT_PATIENCE_MS) && running.some((revision) => revision !== revisionOf(pod)),
  );
}

/** What the scheduler has said of a pod for which it finds no node. */
export const refusalOf = ({ status }: Pod): Condition | undefined =>
  status?.conditions?.find(({ type, reason }) => type === 'PodScheduled' && reason === 'Unschedulable');

function refusalSince(pod: Pod, time: number): Condition | undefined {
  const refusal = refusalOf(pod);
  return Date.parse(refusal?.lastTransitionTime ?? '') <= time && !pod.metadata.deletionTimestamp ? refusal : undefined;
}
