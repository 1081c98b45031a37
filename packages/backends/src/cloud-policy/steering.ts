import { type Context, isPrescaleError, MINUTE_MS, PrescaleError } from '@prescale/core';
import type { Orders } from './capacity.js';
import type { LastRefusal } from './last-refusal.js';
import type { OriginalMinimum } from './original.js';
import { type Host, type Provider, type State, unfilledIn } from './provider.js';
import { type Remover, stillBusy } from './remover.js';

/** Moves the floor of another autoscaler, between the user's own minimum and the maximum. */
export interface Steering {
  orders(state: State, now: number): Orders;
  isUnsettled(state: State, now: number): boolean;
  scaleTo(count: number, state: State, context: Context): Promise<number>;
  /**
   * Removes `hosts`, and brings the floor down to the `size` that is left, so that they are not ordered again.
   * Resolves to the group as it will be.
   */
  withdraw(hosts: readonly Host[], size: number, state: State, context: Context): Promise<State>;
  release(state: State, context: Context): Promise<void>;
}

interface Parts {
  readonly original: OriginalMinimum;
  readonly remover: Remover;
  readonly refusal: LastRefusal;
  readonly read: (context: Context) => Promise<State>;
}

// How long a floor that was lowered for a removal is kept from rising again before it.
const MAKING_ROOM_MS = 3 * MINUTE_MS;

/** The floor for `count` machines: in whole steps, as far as its bounds allow. */
function floorFor(count: number, { original, max = Infinity, step = 1 }: State): number {
  if (count <= original) return original;
  return Math.max(original, Math.min(Math.ceil(count / step), Math.floor(max / step)) * step);
}

const isMoving = ({ isFloorMoving, isChanging }: State) => isFloorMoving ?? isChanging ?? false;

export function createSteering(cloud: Provider, { original, remover, refusal, read }: Parts): Steering {
  // Such a floor keeps machines but adds none, so a size has to follow it.
  const isPassive = cloud.awaitFloor !== undefined;
  // A lower floor that the cloud has yet to take: it is busy with the very order that is being withdrawn.
  let owed: number | undefined;
  let makingRoomUntil = -Infinity;

  const requested = ({ min }: State) => Math.min(min, owed ?? Infinity);
  const unordered = (state: State) => (isPassive ? Math.max(0, requested(state) - state.size) : 0);
  const needsSize = (state: State, now: number) => unordered(state) > 0 && !refusal.at(now);

  /** Resolves to whether it wrote. */
  async function move(to: number, state: State, context: Context): Promise<boolean> {
    const writes = to !== state.min || state.isFloorStale === true;
    if (writes) {
      if (!cloud.setMinimum) throw new PrescaleError('unsupported-target', `${cloud.name} has no setMinimum`);
      if (isMoving(state)) throw stillBusy(cloud);
      await original.willMove(to, state, context);
      await cloud.setMinimum(to, state, context);
    } else if (to === state.original && !isMoving(state)) {
      await original.forget(state, context);
    }
    owed = undefined;
    return writes;
  }

  function payOwed(to: number, state: State, context: Context): Promise<boolean> {
    owed = to;
    return move(to, state, context).catch((error: unknown) => {
      if (isPrescaleError(error, 'busy')) return false;
      throw error;
    });
  }

  async function fill(context: Context) {
    // Read afresh, as the autoscaler may have grown the group during the wait.
    const state = await read(context);
    if (!state.isAutoscaled || state.isChanging || !needsSize(state, context.now)) return;
    await cloud.resize(state.min, state, context).catch((error: unknown) => {
      refusal.note(error, context.now);
      throw error;
    });
  }

  return {
    orders(state, now) {
      const refused = unordered(state) > 0 ? refusal.at(now) : undefined;
      const unfilled = refused ? unordered(state) : unfilledIn(state);
      return { requested: requested(state), unfilled, shortage: refused ?? state.shortage };
    },

    isUnsettled(state, now) {
      const isBack = state.min === state.original && !isMoving(state);
      const hasSurplus = state.size > (state.shrinkTo ?? Infinity);
      return owed !== undefined || needsSize(state, now) || hasSurplus || (isBack && original.isSpent(state));
    },

    async scaleTo(count, state, context) {
      if (count > state.min && context.now < makingRoomUntil) throw stillBusy(cloud);
      const to = count === requested(state) && count >= state.original ? count : floorFor(count, state);
      const hasMoved = await (to === owed ? payOwed : move)(to, state, context);
      // The floor goes first, and a later call removes, or the autoscaler would order the machines again.
      if (!hasMoved || state.shrinkTo === undefined) await remover.trim(state.shrinkTo ?? Infinity, state, context);
      if (state.size < to && owed === undefined && (await cloud.awaitFloor?.(context))) await fill(context);
      return to;
    },

    async withdraw(hosts, size, state, context) {
      const { unit = 1 } = state;
      const min = Math.min(requested(state), Math.max(state.original, Math.floor(size / unit) * unit));
      if (isPassive) await remover.remove(hosts, state, context);
      const hasMoved = await (isPassive ? payOwed : move)(min, state, context);
      const mustWait = hasMoved && cloud.takesOneWrite;
      makingRoomUntil = mustWait && hosts.length > 0 ? context.now + MAKING_ROOM_MS : -Infinity;
      if (!isPassive && !mustWait) await remover.remove(hosts, { ...state, min }, context);
      return { ...state, min };
    },

    async release(state, context) {
      if (!isMoving(state)) await move(Math.min(state.min, state.original), state, context);
    },
  };
}
