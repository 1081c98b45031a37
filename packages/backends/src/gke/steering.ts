import { type Context, isPrescaleError } from '@prescale/core';
import type { LastRefusal } from '../google/last-refusal.js';
import type { OriginalMinimum } from '../kubernetes/nodes/original-minimum.js';
import type { Container } from './container.js';
import { type Floor, floorFor, floorWithin, withMinimum } from './floor.js';
import type { Grow } from './grow.js';
import type { Operations } from './operations.js';
import { stillBusy } from './refusals.js';
import type { State } from './state.js';

/** The state of a pool that has the Cluster Autoscaler. */
export type Steered = State & { readonly floor: Floor };

export const isSteered = (state: State): state is Steered => state.floor !== undefined;

/** Works with the Cluster Autoscaler. A higher minimum keeps nodes but adds none, so a size has to follow it. */
export interface Steering {
  requested(state: Steered): number;
  isUnsettled(state: Steered, now: number): boolean;
  scaleTo(count: number, state: Steered, context: Context): Promise<number>;
  /** Brings the floor down to a size that deletions have left, so that the nodes are not ordered again. */
  fitTo(size: number, state: Steered, context: Context): Promise<void>;
  release(state: Steered, context: Context): Promise<void>;
}

interface Parts {
  readonly container: Container;
  readonly operations: Operations;
  readonly original: OriginalMinimum;
  readonly grow: Grow;
  readonly lastRefusal: LastRefusal;
  readonly read: (context: Context) => Promise<State>;
}

export function createSteering(parts: Parts, waitMs: number): Steering {
  const { container, operations, original, grow, lastRefusal, read } = parts;
  // A lower floor that GKE has yet to take: it is busy with the very order that is being withdrawn.
  let owed: number | undefined;

  const requested = ({ floor }: Steered) => Math.min(floor.min, owed ?? Infinity);
  const needsSize = (state: Steered, now: number) => state.size < requested(state) && !lastRefusal.at(now);

  async function move(to: number, { floor, isFloorMoving }: Steered, context: Context) {
    if (to !== floor.min) {
      if (isFloorMoving) throw stillBusy();
      await original.willMove(floor, to, context);
      await operations.send(container.setAutoscaling(withMinimum(floor, to)), { sets: 'floor', count: to }, context);
    } else if (to === floor.original && !isFloorMoving) {
      await original.forget(to, context);
    }
    owed = undefined;
  }

  async function payOwed(to: number, state: Steered, context: Context) {
    owed = to;
    await move(to, state, context).catch((error: unknown) => {
      if (!isPrescaleError(error, 'busy')) throw error;
    });
  }

  async function fill(context: Context) {
    // Read afresh, as the autoscaler may have grown a zone during the wait.
    const state = await read(context);
    if (!isSteered(state) || state.isChanging || !needsSize(state, context.now)) return;
    await grow(state.floor.min, state, context).catch((error: unknown) => {
      lastRefusal.note(error, context.now);
      throw error;
    });
  }

  return {
    requested,
    isUnsettled(state, now) {
      const isBack = state.floor.min === state.floor.original && !state.isFloorMoving;
      return owed !== undefined || needsSize(state, now) || (isBack && original.isSpent(state.floor.min));
    },

    async scaleTo(count, state, context) {
      const to =
        count === requested(state) && count >= state.floor.original
          ? count
          : floorFor(count, state.floor, state.zones.length);
      await (to === owed ? payOwed : move)(to, state, context);
      if (state.size < to && owed === undefined && (await operations.awaitFloor(waitMs, context))) await fill(context);
      return to;
    },

    fitTo: (size, state, context) =>
      payOwed(Math.min(requested(state), floorWithin(size, state.floor)), state, context),

    async release(state, context) {
      if (!state.isFloorMoving) await move(Math.min(state.floor.min, state.floor.original), state, context);
    },
  };
}
