import { PrescaleError } from '@prescale/core';

/** A `NodePoolAutoscaling`. It has limits for each zone or for the whole pool, and leaves out those that are 0. */
export interface Autoscaling {
  readonly enabled?: boolean;
  readonly minNodeCount?: number;
  readonly maxNodeCount?: number;
  readonly totalMinNodeCount?: number;
  readonly totalMaxNodeCount?: number;
}

/** The Cluster Autoscaler's limits, in nodes over all zones. */
export interface Limits {
  readonly min: number;
  readonly max: number;
  /** The limits are multiples of this. */
  readonly unit: number;
}

/** The Cluster Autoscaler's minimum, and the bounds that prescale keeps it in. */
export interface Floor extends Limits {
  /** The user's own minimum. */
  readonly original: number;
  readonly autoscaling: Autoscaling;
}

export function limitsOf(autoscaling: Autoscaling, zones: number): Limits {
  const { minNodeCount = 0, maxNodeCount = 0, totalMinNodeCount = 0, totalMaxNodeCount = 0 } = autoscaling;
  const limits = totalMaxNodeCount
    ? { min: totalMinNodeCount, max: totalMaxNodeCount, unit: 1 }
    : { min: minNodeCount * zones, max: maxNodeCount * zones, unit: zones };
  if (Number.isInteger(limits.min) && Number.isInteger(limits.max) && limits.min <= limits.max) return limits;
  throw new PrescaleError('invalid-response', 'GKE gave autoscaling limits for the node pool that make no sense');
}

/** A pool moves by a node in each zone, unless its maximum is less than that, and it would never get one. */
export function stepOf(zones: number, limits: Limits | undefined): number {
  return limits && limits.max < zones ? 1 : zones;
}

/** The floor for `count` nodes: the same number in each zone, as far as its bounds allow. */
export function floorFor(count: number, floor: Floor, zones: number): number {
  const { original, max } = floor;
  if (count <= original) return original;
  const step = stepOf(zones, floor);
  return Math.max(original, Math.min(Math.ceil(count / step), Math.floor(max / step)) * step);
}

/** The highest floor that `size` nodes meet, and never a higher one than there is. */
export function floorWithin(size: number, { min, original, unit }: Floor): number {
  return Math.min(min, Math.max(original, Math.floor(size / unit) * unit));
}

/** GKE replaces the whole object, so all else is sent back as it came. */
export function withMinimum({ autoscaling, unit }: Floor, min: number): Autoscaling {
  return { ...autoscaling, [autoscaling.totalMaxNodeCount ? 'totalMinNodeCount' : 'minNodeCount']: min / unit };
}
