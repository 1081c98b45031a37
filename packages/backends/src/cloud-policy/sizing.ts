import type { BusyHosts, Context } from '@prescale/core';
import { readBusy } from '../shared/busy-hosts.js';
import type { Orders } from './capacity.js';
import type { LastRefusal } from './last-refusal.js';
import { type Host, namesOf, type Provider, type State, unfilledIn } from './provider.js';
import { type Remover, stillBusy } from './remover.js';

/**
 * Sets the size of a group that has no autoscaler.
 *
 * If a stuck order is filled just as the size is lowered, a cloud removes a machine of its own choice, undrained.
 * Beside machines that have work, such orders are therefore only given up. They stand at the cloud, no longer count,
 * and their machines are removed by name as they come.
 */
export interface Sizing {
  /** Less those that were given up. */
  orders(state: State): Orders;
  /** Whether machines have come for orders that were given up. */
  isUnsettled(state: State, now: number): boolean;
  scaleTo(count: number, state: State, context: Context): Promise<number>;
  /** Whether a smaller size would cost no work. */
  mayLower(state: State, context: Context): Promise<boolean>;
  /** Removes machines for another reason than their number. */
  withdraw(hosts: readonly Host[], state: State, context: Context): Promise<void>;
}

export function createSizing(cloud: Provider, remover: Remover, refusal: LastRefusal, busyHosts?: BusyHosts): Sizing {
  // The size that counts, while the cloud's holds orders that were given up.
  let standsFor = Infinity;

  function orders(state: State): Orders {
    const { size, shortage } = state;
    if (size <= standsFor) standsFor = Infinity;
    const requested = Math.min(standsFor, size);
    return { requested, unfilled: Math.max(0, unfilledIn(state) - (size - requested)), shortage };
  }

  async function mayLower(state: State, context: Context): Promise<boolean> {
    if (cloud.resizeIsSafe) return true;
    try {
      const isBusy = await readBusy(busyHosts, context);
      return !state.machines.some((host) => isBusy(...namesOf(host))) && !(await cloud.hasWork?.(state, context));
    } catch (error) {
      if (context.signal.aborted) throw error;
      return false;
    }
  }

  async function resize(count: number, state: State, context: Context): Promise<number> {
    const size = Math.max(count, state.existing ?? 0);
    if (size !== state.size) await cloud.resize(size, state, context);
    standsFor = Infinity;
    return size;
  }

  async function shrink(count: number, state: State, context: Context): Promise<number> {
    const { size, machines, existing = machines.length } = state;
    const isStuck = unfilledIn(state) > 0;
    if (isStuck || (cloud.resizeIsSafe && existing <= count)) {
      if (remover.isUnderWay(state, context.now)) throw stillBusy(cloud);
      if (await mayLower(state, context)) return resize(Math.max(count, existing), state, context);
    }
    const givesUp = isStuck || orders(state).requested < size;
    const removed = await remover.trim(count, state, context);
    return givesUp ? (standsFor = Math.max(count, Math.min(size, existing) - removed)) : size - removed;
  }

  return {
    orders,
    mayLower,
    async withdraw(hosts, state, context) {
      await remover.remove(hosts, state, context);
      standsFor = Math.max(0, standsFor - hosts.length);
    },
    isUnsettled: (state, now) =>
      orders(state).requested < Math.min(state.size, state.machines.length) && !remover.isUnderWay(state, now),

    async scaleTo(count, state, context) {
      const { size, min, max = Infinity, step = 1, existing = 0 } = state;
      const even = Math.min(max, Math.max(min, Math.ceil(count / step) * step));
      const to = count > size ? even : Math.min(even, size);
      if (to !== size && state.isChanging) throw stillBusy(cloud);
      if (to < size) return shrink(to, state, context);
      // Nothing is surplus, so this only calls off what was begun.
      await remover.trim(to, state, context);
      if (to === size) {
        standsFor = Infinity;
        return size;
      }
      // Machines that are being removed would be ordered again.
      if (to < existing && remover.isUnderWay(state, context.now)) throw stillBusy(cloud);
      refusal.throwOnce(context.now);
      return resize(to, state, context);
    },
  };
}
