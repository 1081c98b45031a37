import { PrescaleError } from '@prescale/core';

/** A `NodePoolAutoscaling`. It has limits for each zone or for the whole pool, and leaves out those that are 0. */
export interface Autoscaling {
  readonly enabled?: boolean;
  readonly minNodeCount?: number;
  readonly maxNodeCount?: number;
  readonly totalMinNodeCount?: number;
  readonly totalMaxNodeCount?: number;
}

/** The Cluster Autoscaler's limits, in nodes over all zones. They are multiples of `unit`. */
export function limitsOf(autoscaling: Autoscaling, zones: number): { min: number; max: number; unit: number } {
  const { minNodeCount = 0, maxNodeCount = 0, totalMinNodeCount = 0, totalMaxNodeCount = 0 } = autoscaling;
  const limits = totalMaxNodeCount
    ? { min: totalMinNodeCount, max: totalMaxNodeCount, unit: 1 }
    : { min: minNodeCount * zones, max: maxNodeCount * zones, unit: zones };
  if (Number.isInteger(limits.min) && Number.isInteger(limits.max) && limits.min <= limits.max) return limits;
  throw new PrescaleError('invalid-response', 'GKE gave autoscaling limits for the node pool that make no sense');
}

/** GKE replaces the whole object, so all else is sent back as it came. */
export function withMinimum(autoscaling: Autoscaling, units: number): Autoscaling {
  return { ...autoscaling, [autoscaling.totalMaxNodeCount ? 'totalMinNodeCount' : 'minNodeCount']: units };
}
