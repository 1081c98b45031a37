import type { Labels, NodeShape, Resources } from '@prescale/core';
import { GPU_COMPUTE, GPU_MEMORY } from '../../accelerators/cards.js';
import { mostOf, only, parseQuantities, sumOf } from '../../accelerators/quantity.js';
import { isDevice } from '../../accelerators/readiness.js';
import type { NodeWithPods } from '../nodes/nodes.js';
import { newestOf, requestsOf } from '../objects/pod-requests.js';
import { belongsToNode } from '../objects/pods.js';
import type { Node } from '../objects/types.js';

/** What the next node will be like, to judge by those that have started: like the newest, with every device healthy. */
export function learnShape(nodes: readonly Node[]): NodeShape | undefined {
  const newest = newestOf(nodes);
  if (!newest) return undefined;
  const devices = only(parseQuantities(newest.status?.capacity), isDevice);
  // The next node has a name of its own, and may be in any of the pool's zones.
  const isItsOwn = (key: string) => /(hostname|\/zone|\/region)$/.test(key);
  const labels: Labels = Object.fromEntries(
    Object.entries(newest.metadata.labels ?? {}).filter(([key]) => !isItsOwn(key)),
  );
  return { allocatable: { ...parseQuantities(newest.status?.allocatable), ...devices }, labels };
}

/** The user's shape, with the CPU, memory and labels that it leaves out taken from what was learned. */
export function completeShape(given: NodeShape, learned: NodeShape | undefined): NodeShape {
  return {
    allocatable: { ...only(learned?.allocatable ?? {}, (name) => !isDevice(name)), ...given.allocatable },
    labels: { ...learned?.labels, ...given.labels },
  };
}

/** What the pods that come with a node take. The most on any, as a young node may not have all of its own yet. */
export function overheadOf(nodes: readonly NodeWithPods[]): Resources {
  const takenOn = ({ pods }: NodeWithPods) =>
    sumOf(pods.filter(belongsToNode).map(({ spec }) => ({ ...requestsOf(spec), pods: 1 })));
  // Taken from a node's total, a share of one card would shrink them all.
  return only(mostOf(nodes.map(takenOn)), (name) => name !== GPU_MEMORY && name !== GPU_COMPUTE);
}

export function withoutOverhead({ allocatable, labels }: NodeShape, overhead: Resources): NodeShape {
  const left = Object.entries(allocatable).map(([name, amount]) => {
    return [name, Math.max(0, Math.round((amount - (overhead[name] ?? 0)) * 1000) / 1000)] as const;
  });
  return { allocatable: Object.fromEntries(left), labels };
}
