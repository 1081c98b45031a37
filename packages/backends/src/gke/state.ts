import type { Context } from '@prescale/core';
import type { Reading } from '../cloud-policy/provider.js';
import { type InstanceMachine, machinesOf, shortageOf } from '../google/instances.js';
import type { Container } from './container.js';
import { type Autoscaling, limitsOf } from './floor.js';
import { createGroupReader, type Group } from './groups.js';
import type { Operations } from './operations.js';
import type { GkeOptions } from './options.js';
import { isMidUpgrade, sizeOf, sumOf } from './zones.js';

/** A node pool at one moment, with the writes that it has accepted counted in. Counts are over all zones. */
export interface Pool extends Reading<InstanceMachine & { readonly group: Group }> {
  readonly zones: readonly string[];
  readonly groups: readonly Group[];
  readonly autoscaling: Autoscaling;
  /** GKE is replacing nodes, and has more for a while than the pool's size. */
  readonly isUpgrading: boolean;
}

/** Returns a function that puts a pool together from GKE and Compute Engine. It never writes. */
export function createPoolReader(
  container: Container,
  operations: Operations,
  options: GkeOptions,
): (context: Context) => Promise<Pool> {
  const readGroups = createGroupReader(options);

  return async (context) => {
    const { open, failure } = await operations.follow(context);
    const pool = await container.pool(context);
    const { autoscaling = {}, locations, status } = pool;
    const groups = await readGroups(pool, context);
    const zones = locations?.length ? locations : [...new Set(groups.map(({ zone }) => zone))];
    const size = sizeOf(groups);
    for (const order of open) order.hasLanded ||= order.sets === 'size' && size >= order.count;
    const coming = (sets: string) => open.findLast((order) => order.sets === sets && !order.hasLanded)?.count;
    const limits = autoscaling.enabled ? limitsOf(autoscaling, zones.length) : undefined;

    return {
      zones,
      groups,
      autoscaling,
      machines: groups.flatMap((group) => machinesOf(group.fleet).map((one) => ({ ...one, group, zone: group.zone }))),
      size: coming('size') ?? size,
      withCopies: sumOf(groups),
      ...(limits && { ...limits, min: coming('floor') ?? limits.min, isAutoscaled: true }),
      // A pool moves by a node in each zone, unless its maximum is less than that, and it would never get one.
      step: limits && limits.max < zones.length ? 1 : zones.length,
      shortage: shortageOf(groups.flatMap(({ fleet }) => fleet.stuck)),
      unfilled: 0,
      isChanging: coming('size') !== undefined || groups.some(({ isChanging }) => isChanging),
      isFloorMoving: coming('floor') !== undefined,
      isUpgrading: isMidUpgrade(groups) || (status === 'RECONCILING' && open.length === 0),
      failure: failure ?? groups.find((group) => group.failure)?.failure,
    };
  };
}
