import type { V1Scale } from '@kubernetes/client-node';
import type { Capacity, Context } from '@prescale/core';
import { standingWarning } from '../../shared/standing-warning.js';
import type { Api } from '../client/api.js';
import { unlessAbsent } from '../client/unserved.js';
import { PODS, UNFINISHED } from '../objects/pods.js';
import type { Pod } from '../objects/types.js';
import { unschedulable } from '../objects/unschedulable.js';

/** The part of a capacity that a target's pods tell. */
export type Replicas = Pick<
  Capacity,
  'desired' | 'ready' | 'readyIsAssumed' | 'starting' | 'shortfall' | 'unscheduled'
>;

/** Takes the replicas in a target's spec, and the status of its `/scale`. */
type Counter = (desired: number, status: V1Scale['status'], context: Context) => Promise<Replicas>;

/** Counts the replicas that serve, are starting or are stuck, from the pods of a namespace. */
export function replicaCounter(api: Api, namespace: string): Counter {
  const warnUnread = standingWarning('pods-unread');

  async function listPods(labelSelector: string, context: Context): Promise<Pod[] | undefined> {
    // Version 0 lets the API server answer from its cache.
    const query = { labelSelector, fieldSelector: UNFINISHED, resourceVersion: '0' };
    const pods = await unlessAbsent(api.list<Pod>({ ...PODS, namespace }, query, context));
    warnUnread(
      pods ? undefined : `The API server serves no pods in ${namespace}, so status.replicas counts as ready`,
      context,
    );
    return pods;
  }

  return async (desired, status, context) => {
    const pods = status?.selector ? await listPods(status.selector, context) : undefined;
    // A custom kind need not say which pods are its own, and then its word is all there is.
    const serving = pods?.filter(isServing).length ?? status?.replicas ?? 0;
    // Pods beyond the spec are a rollout's surge, and will go.
    const ready = Math.min(desired, serving);
    const shortfall = unschedulable(pods ?? [], desired - ready, context.now);
    const unscheduled = Math.min(desired - ready, pods?.filter(waitsForNode).length ?? 0);
    const starting = desired - ready - (shortfall?.count ?? 0);
    return {
      desired,
      ready,
      starting,
      ...(!pods && { readyIsAssumed: true }),
      ...(shortfall && { shortfall }),
      ...(unscheduled > 0 && { unscheduled }),
    };
  };
}

// A terminating pod stays Ready while it drains, but gets no new requests.
function isServing({ metadata, status }: Pod): boolean {
  const isReady = status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True') ?? false;
  return isReady && status?.phase === 'Running' && !metadata.deletionTimestamp;
}

const waitsForNode = ({ metadata, spec }: Pod): boolean => !spec?.nodeName && !metadata.deletionTimestamp;
