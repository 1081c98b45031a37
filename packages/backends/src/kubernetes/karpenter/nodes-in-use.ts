import type { Context } from '@prescale/core';
import type { Api } from '../client/api.js';
import type { Caches } from '../client/caches.js';
import { ALL_PODS } from '../inventory/kept.js';
import type { NodeWithPods } from '../nodes/nodes.js';
import { isWork, PODS } from '../objects/pods.js';
import type { Pod } from '../objects/types.js';

/** The nodes that a lower count must leave. */
export interface NodesInUse {
  readonly count: number;
  /** Says which of them have no work, and what keeps them all the same. */
  readonly heldInVain?: string;
}

const FINISHED = 'status.phase!=Pending,status.phase!=Running';

/**
 * Karpenter removes empty nodes first, and then those that seem cheapest to disrupt. To it, a node with one finished pod
 * is not empty, and may be dearer than one that serves a model. So while any node has work, all that are not empty stay.
 */
export async function nodesInUse(
  nodes: readonly NodeWithPods[],
  api: Api,
  caches: Caches,
  context: Context,
): Promise<NodesInUse> {
  const idle = nodes.filter(({ pods }) => !pods.some(isWork));
  const busy = nodes.length - idle.length;
  if (busy === 0 || idle.length === 0) return { count: busy };

  const cache = await caches(ALL_PODS, context);
  const finished = cache ? [] : await api.list<Pod>(PODS, { fieldSelector: FINISHED }, context);
  const held = idle.flatMap(({ node: { metadata }, pods }) => {
    const others = cache?.having(metadata.name) ?? finished.filter(({ spec }) => spec.nodeName === metadata.name);
    const pod = [...pods, ...others].find(fillsNode)?.metadata;
    return pod ? `${metadata.name} has ${pod.namespace}/${pod.name}` : [];
  });
  const why = 'Some idle nodes are kept, as Karpenter does not take them for empty and might remove busy ones first';
  const heldInVain = `${why}: ${held.sort().slice(0, 3).join(', ')}. Delete such pods, or keep them off by a taint`;
  return { count: busy + held.length, ...(held.length > 0 && { heldInVain }) };
}

function fillsNode({ metadata: { ownerReferences = [], annotations = {} } }: Pod): boolean {
  return !ownerReferences.some(({ kind }) => kind === 'DaemonSet') || 'karpenter.sh/do-not-disrupt' in annotations;
}
