import { MINUTE_MS } from '@prescale/core';
import type { PoolScore, World } from './world.js';

/** The settings of a node autoscaler that orders nodes for the pods that wait. */
export interface Autoscaler {
  readonly spareNodes: number;
  readonly minNodes: number;
  /** How long a node must be unneeded before it goes. */
  readonly unneededMinutes: number;
}

/** The Cluster Autoscaler's defaults. */
export const asItComes = ({ terms }: World): Autoscaler => ({
  spareNodes: 0,
  minNodes: terms.minNodes,
  unneededMinutes: 10,
});

/** Each member's count at each step, with the nodes that they fill. */
export interface Pods {
  readonly counts: readonly Int32Array[];
  readonly needed: Int32Array;
}

export const podsOf = ({ nodesFor }: World, counts: readonly Int32Array[]): Pods => ({
  counts,
  needed: counts[0]!.map((_, t) => nodesFor(counts.map((one) => one[t]!))),
});

/** Plays counts that were chosen with no regard to nodes, as an HPA's are, under a node autoscaler. */
export function playReactive(world: World, { counts, needed }: Pods, autoscaler: Autoscaler): PoolScore {
  const { spareNodes, minNodes, unneededMinutes } = autoscaler;
  const window = Math.ceil((unneededMinutes * MINUTE_MS) / world.stepMs);
  const pods = counts.map((one) => one[0]!);
  const run = world.begin(pods);
  for (let [t, peakAt] = [0, 0]; t < world.steps; t++) {
    if (needed[t]! >= needed[peakAt]!) peakAt = t;
    else if (t - peakAt > window) {
      for (let other = ++peakAt; other <= t; other++) if (needed[other]! >= needed[peakAt]!) peakAt = other;
    }
    for (let i = 0; i < pods.length; i++) pods[i] = counts[i]![t]!;
    run.order(t, pods, Math.max(minNodes, needed[peakAt]! + spareNodes), needed[t]);
  }
  return run.score();
}
