import type { Labels, ReplicaLoads } from '@prescale/core';
import { isServing } from '../objects/pods.js';
import type { Pod } from '../objects/types.js';

/** A ReplicaSet removes the pods with the lowest first, among those that are Ready. A pod without one has 0. */
const COST = 'controller.kubernetes.io/pod-deletion-cost';
/** The cost last written, which tells ours from one that the pod's owner set. */
const OUR_COST = 'prescale/deletion-cost';

/** What to merge into one pod's annotations. */
export interface CostChange {
  readonly name: string;
  readonly annotations: Readonly<Record<string, string | null>>;
}

/**
 * Gives the `count` idlest pods a cost below 0, the idlest the lowest, and takes ours off the rest. A pod whose load is
 * unknown may be busy. Where someone else ranks the pods, only our own costs are taken off.
 */
export function costChanges(pods: readonly Pod[], count: number, loads: ReplicaLoads): CostChange[] {
  const heeded = pods.filter((pod) => isServing(pod) && isInReplicaSet(pod));
  const loadOf = ({ metadata }: Pod) => loads.get(metadata.name);
  const known = heeded.some(hasOthersCost) ? [] : heeded.filter((pod) => loadOf(pod) !== undefined);
  const idlest = known.sort((a, b) => loadOf(a)! - loadOf(b)! || costOf(a) - costOf(b)).slice(0, count);
  const costs = new Map(idlest.map((pod, rank) => [pod, `${rank - idlest.length}`]));
  return heeded.flatMap((pod) => {
    const { name, annotations } = pod.metadata;
    const cost = costs.get(pod) ?? null;
    const isRight = hasOthersCost(pod) || cost === (annotations?.[COST] ?? null);
    return isRight ? [] : { name, annotations: { [COST]: cost, [OUR_COST]: cost } };
  });
}

/** As much of a pod's annotations as `costChanges` reads. */
export function costAnnotations({ metadata: { annotations = {} } }: Pod): Labels | undefined {
  return COST in annotations ? { [COST]: annotations[COST], [OUR_COST]: annotations[OUR_COST] ?? '' } : undefined;
}

const isInReplicaSet = ({ metadata }: Pod) => metadata.ownerReferences?.some(({ kind }) => kind === 'ReplicaSet');

const costOf = ({ metadata }: Pod): number => Number(metadata.annotations?.[COST] ?? 0);

const hasOthersCost = ({ metadata: { annotations = {} } }: Pod): boolean =>
  COST in annotations && annotations[COST] !== annotations[OUR_COST];
