import { type Context, SECOND_MS } from '@prescale/core';
import type { Operations } from '../google/operations.js';
import type { Compute } from './compute.js';
import { type Autoscaler, type Deleter, floorOf, isRestrained, planFloor, scalesIn, sizeWantedBy } from './floor.js';
import type { IdleFinder } from './idle.js';
import { isSuspended } from './redistribution.js';
import type { State } from './state.js';

/** The state of a group that has an autoscaler. */
export type Steered = State & { readonly autoscaler: Autoscaler };

/** Works with an autoscaler. With busy hosts, that one only scales out, and prescale deletes the surplus in its stead. */
export interface Steering {
  isUnsettled(state: Steered): boolean;
  /** Resolves to the floor. */
  scaleTo(count: number, state: Steered, context: Context): Promise<number>;
  /** Brings the floor down to a size that deletions will leave, so that the instances are not ordered again. */
  fitTo(size: number, state: Steered, context: Context): Promise<number>;
  /** Gives up what prescale has ordered, idle instances first. Resolves to `true` until `handBack` costs no task. */
  windDown(state: Steered, context: Context): Promise<boolean>;
  handBack(state: Steered, context: Context): Promise<void>;
}

interface Parts {
  readonly compute: Compute;
  readonly operations: Operations;
  readonly idle: IdleFinder;
  readonly knowsBusyHosts: boolean;
}

export function createSteering({ compute, operations, idle, knowsBusyHosts }: Parts): Steering {
  // Since when the floor has been the user's own again, in a release.
  let loweredAt: number | undefined;

  const deleterOf = (autoscaler: Autoscaler): Deleter =>
    isRestrained(autoscaler) || (knowsBusyHosts && scalesIn(autoscaler)) ? 'prescale' : 'autoscaler';

  const hasSurplus = ({ autoscaler, group }: Steered) =>
    isRestrained(autoscaler) && group.targetSize > sizeWantedBy(autoscaler);

  async function move(autoscaler: Autoscaler, wanted: number, deleter: Deleter, context: Context) {
    const { floor, patch } = planFloor(autoscaler, wanted, deleter);
    if (patch) await operations.send(compute.patchAutoscaler(autoscaler, patch), { requested: floor }, context);
    return { floor, hasMoved: patch !== undefined };
  }

  /** The floor goes first, and a later call deletes, or the autoscaler would order the instances again. */
  async function steer(count: number, state: Steered, context: Context) {
    const { autoscaler } = state;
    const moved = await move(autoscaler, count, deleterOf(autoscaler), context);
    if (!moved.hasMoved && isRestrained(autoscaler)) {
      const going = await idle.surplus(sizeWantedBy(autoscaler), state, context);
      await operations.remove(going, () => moved.floor, context);
    }
    return moved;
  }

  return {
    isUnsettled: (state) => (knowsBusyHosts && scalesIn(state.autoscaler)) || hasSurplus(state),

    async scaleTo(count, state, context) {
      loweredAt = undefined;
      return (await steer(count, state, context)).floor;
    },

    async fitTo(size, { autoscaler }, context) {
      return (await move(autoscaler, Math.min(floorOf(autoscaler).present, size), deleterOf(autoscaler), context))
        .floor;
    },

    async windDown(state, context) {
      const { autoscaler, group } = state;
      const { present, original } = floorOf(autoscaler);
      if (!isRestrained(autoscaler) && (present === original || deleterOf(autoscaler) === 'autoscaler')) return false;
      // Deletions of prescale's own also leave the zones even, which redistribution needs to start again.
      if (!isSuspended(group) && !(await idle.isAnyBusy(state, context))) return false;
      if ((await steer(0, state, context)).hasMoved || hasSurplus(state)) return true;
      loweredAt ??= context.now;
      return group.targetSize > original && Math.abs(context.now - loweredAt) < memoryMsOf(autoscaler);
    },

    async handBack({ autoscaler }, context) {
      await move(autoscaler, 0, 'autoscaler', context);
    },
  };
}

/** For how long its recommendation may still hold a floor that has been lowered. */
function memoryMsOf({ autoscalingPolicy: { stabilizationPeriodSec = 600, coolDownPeriodSec = 60 } }: Autoscaler) {
  return Math.max(stabilizationPeriodSec, coolDownPeriodSec) * SECOND_MS;
}
