import type { Capacity, Context } from '@prescale/core';
import { standingWarning } from '../../shared/standing-warning.js';
import { isServing } from '../objects/pods.js';
import type { Pod } from '../objects/types.js';
import { unschedulable } from '../objects/unschedulable.js';
import type { Reading } from './reading.js';
import { countsGroups, GROUP_LABELS } from './serving-kinds.js';
import type { PodFinder } from './target-pods.js';

/** The part of a capacity that a target's pods tell. */
export type Replicas = Pick<
  Capacity,
  'desired' | 'ready' | 'readyIsAssumed' | 'starting' | 'shortfall' | 'unscheduled'
>;

type Counter = (reading: Reading, context: Context) => Promise<Replicas>;

/** Counts the replicas that serve, are starting or are stuck, from the pods of a namespace. */
export function replicaCounter(findPods: PodFinder, namespace: string): Counter {
  const warnUnread = standingWarning('pods-unread');
  const unread = `The API server serves no pods in ${namespace}, so status.replicas counts as ready`;

  return async ({ target, replicas: desired, scale: { status }, readyGroups }, context) => {
    const pods = status?.selector ? await findPods(target, status.selector, context) : undefined;
    if (status?.selector) warnUnread(pods ? undefined : unread, context);
    // A custom kind need not say which pods are its own, and then its word is all there is.
    const serving = readyGroups ?? pods?.filter(isServing).length ?? status?.replicas ?? 0;
    // Pods beyond the spec are a rollout's surge, and will go.
    const ready = Math.min(desired, serving);
    const members = countsGroups(target) && (await findPods(target, `${GROUP_LABELS.set}=${target.name}`, context));
    const waiting = members ? oneOfEachGroup(members.filter(waitsForNode)) : (pods ?? []).filter(waitsForNode);
    const shortfall = unschedulable(waiting, desired - ready, context.now);
    const unscheduled = Math.min(desired - ready, waiting.length);
    const starting = desired - ready - (shortfall?.count ?? 0);
    return {
      desired,
      ready,
      starting,
      ...(!pods && readyGroups === undefined && { readyIsAssumed: true }),
      ...(shortfall && { shortfall }),
      ...(unscheduled > 0 && { unscheduled }),
    };
  };
}

// A group waits for as long as any of its pods does.
const oneOfEachGroup = (pods: readonly Pod[]): Pod[] => [
  ...new Map(pods.map((pod) => [pod.metadata.labels?.[GROUP_LABELS.group], pod])).values(),
];

const waitsForNode = ({ metadata, spec }: Pod): boolean => !spec?.nodeName && !metadata.deletionTimestamp;
