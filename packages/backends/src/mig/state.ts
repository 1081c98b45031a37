import type { Context, PrescaleError } from '@prescale/core';
import { type Fleet, fleetOf } from '../google/instances.js';
import type { Operations } from '../google/operations.js';
import type { Compute, Group } from './compute.js';
import type { Autoscaler } from './floor.js';

/** A group at one moment. */
export interface State {
  readonly fleet: Fleet;
  readonly group: Group;
  readonly autoscaler?: Autoscaler;
  /** What `requested` will be once a write shows. Until then, any count of what to delete would be wrong. */
  readonly pending?: number;
  /** Why a write has failed since the last read. */
  readonly failure?: PrescaleError;
}

// In this order, so that a deletion which lands between two reads shows in the size, and is not made again.
export async function readState(compute: Compute, operations: Operations, context: Context): Promise<State> {
  const { open, failure } = await operations.follow(context);
  const fleet = fleetOf(await compute.instances(context));
  const group = await compute.group(context);
  const autoscaler = await compute.autoscalerOf(group, context);
  return { fleet, group, autoscaler, pending: open.at(-1)?.requested, failure };
}
