import type { Labels, NodeShape, Resources } from '@prescale/core';
import { GPU_COMPUTE, GPU_MEMORY, sharesPerCard } from '../../accelerators/cards.js';
import { mostOf, only, parseQuantities, sumOf } from '../../accelerators/quantity.js';
import { isDevice } from '../../accelerators/readiness.js';
import { type Claim, whyMisfit } from '../../accelerators/room.js';
import { isOnlyClaimed } from '../devices/classes.js';
import type { NodeWithPods } from '../nodes/nodes.js';
import { requestsOf } from '../objects/pod-requests.js';
import { belongsToNode } from '../objects/pods.js';
import type { Node } from '../objects/types.js';

// Enough that one odd node is outvoted, and few enough that a change of machine type soon shows.
const RECENT_NODES = 5;

/**
 * What the next node will be like, to judge by the newest that have started: of the sizes that hold most of the `pods`,
 * the commonest, and else the newest.
 */
export function learnShape(nodes: readonly Node[], pods: readonly Claim[]): NodeShape | undefined {
  const made = ({ metadata }: Node) => metadata.creationTimestamp ?? '';
  const recent = nodes
    .toSorted((a, b) => made(b).localeCompare(made(a)))
    .slice(0, RECENT_NODES)
    .map(shapeOf);
  const sizeOf = ({ allocatable }: NodeShape) => JSON.stringify([allocatable.cpu, only(allocatable, isDevice)]);
  const held = (shape: NodeShape) => pods.filter((pod) => !whyMisfit(shape, pod)).length;
  const alike = (shape: NodeShape) => recent.filter((other) => sizeOf(other) === sizeOf(shape)).length;
  return recent.toSorted((a, b) => held(b) - held(a) || alike(b) - alike(a))[0];
}

/** Whether a node has just the devices that a backend asks for. Of cards that GKE shares, a pod may ask for only one part. */
export function isOfSize({ allocatable, labels }: NodeShape, asked: Resources): boolean {
  return Object.entries(only(asked, isDevice)).every(([name, amount]) => {
    const offered = allocatable[name] ?? 0;
    return sharesPerCard(labels) > 1 ? offered >= amount : offered === amount;
  });
}

/** With every device healthy. */
export function shapeOf({ metadata, status }: Node): NodeShape {
  const devices = only(parseQuantities(status?.capacity), isDevice);
  // The next node has a name of its own, and may be in any of the pool's zones.
  const isItsOwn = (key: string) => /(hostname|\/zone|\/region)$/.test(key);
  const labels: Labels = Object.fromEntries(Object.entries(metadata.labels ?? {}).filter(([key]) => !isItsOwn(key)));
  return { allocatable: { ...parseQuantities(status?.allocatable), ...devices }, labels };
}

/** The user's shape, with the CPU, memory, claimed devices and labels that it leaves out taken from what was learned. */
export function completeShape(given: NodeShape, learned: NodeShape | undefined): NodeShape {
  return {
    allocatable: {
      ...only(learned?.allocatable ?? {}, (name) => !isDevice(name) || isOnlyClaimed(name)),
      ...given.allocatable,
    },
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
