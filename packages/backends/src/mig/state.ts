import type { Context } from '@prescale/core';
import type { Reading } from '../cloud-policy/provider.js';
import { type Fleet, fleetOf, type InstanceMachine, machinesOf, shortageOf } from '../google/instances.js';
import type { Operations } from '../google/operations.js';
import type { Compute, Group } from './compute.js';
import { type Autoscaler, deleterOf, floorOf, isInCharge, isRestrained, patchFor, sizeWantedBy } from './floor.js';
import { zoneIn } from './zones.js';

/** A group at one moment, with the writes that it has accepted counted in. */
export interface GroupState extends Reading<InstanceMachine> {
  readonly fleet: Fleet;
  readonly group: Group;
  readonly autoscaler?: Autoscaler;
}

// In this order, so that a deletion which lands between two reads shows in the size, and is not made again.
export async function readState(
  compute: Compute,
  operations: Operations,
  knowsBusyHosts: boolean,
  context: Context,
): Promise<GroupState> {
  const { open, failure } = await operations.follow(context);
  const fleet = fleetOf(await compute.instances(context));
  const group = await compute.group(context);
  const autoscaler = await compute.autoscalerOf(group, context);

  const pending = open.at(-1)?.requested;
  const machines = machinesOf(fleet).map((one) => ({ ...one, zone: zoneIn(one.instance.instance) }));
  const isChanging = pending !== undefined;
  const state = {
    fleet,
    group,
    autoscaler,
    machines,
    failure,
    isChanging,
    shortage: shortageOf(fleet.stuck),
    unfilled: 0,
  };
  if (!isInCharge(autoscaler)) return { ...state, size: pending ?? group.targetSize };

  const { present, original, max } = floorOf(autoscaler);
  return {
    ...state,
    ...{ size: group.targetSize, isAutoscaled: true, min: pending ?? present, original, max },
    isFloorStale: patchFor(autoscaler, present, deleterOf(autoscaler, knowsBusyHosts)) !== undefined,
    shrinkTo: isRestrained(autoscaler) && !isChanging ? sizeWantedBy(autoscaler) : undefined,
  };
}
