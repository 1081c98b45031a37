import { type BusyHosts, type Context, PrescaleError } from '@prescale/core';
import { readBusy } from '../shared/busy-hosts.js';
import { standingWarning } from '../shared/standing-warning.js';
import type { Seen } from './cluster.js';
import { namesOf } from './nodes.js';
import type { Pool } from './pool.js';
import type { Remover } from './remover.js';
import type { Shortage } from './shortage.js';

/** All that is known of a pool at one moment. */
export interface Reading {
  readonly pool: Pool;
  readonly seen: Seen;
  readonly shortage?: Shortage;
}

/**
 * Sets the size of a pool that has no auto scaling.
 *
 * ACK has no compare-and-swap: if a stuck order is filled just as the desired size is lowered, it removes a node of its
 * own choice, undrained. Beside nodes that have work, such orders are therefore only given up. They stand at ACK, no
 * longer count, and their machines are removed by name as they come.
 */
export interface Sizing {
  /** The desired size, less the orders that were given up. */
  requested(pool: Pool): number;
  /** Whether machines have come for orders that were given up. */
  hasLatecomers(pool: Pool, now: number): boolean;
  scaleTo(count: number, reading: Reading, context: Context): Promise<number>;
  /** Takes note of nodes that were removed for another reason than their number. */
  countOut(removed: number): void;
}

interface Parts {
  readonly remover: Remover;
  readonly busyHosts: BusyHosts | undefined;
  readonly request: (count: number, pool: Pool, context: Context) => Promise<number>;
}

export function createSizing({ remover, busyHosts, request }: Parts): Sizing {
  const warnWaiting = standingWarning('ack-waiting-for-idle');
  // The size that counts, while the desired size holds orders that were given up.
  let standsFor = Infinity;

  function requested(pool: Pool): number {
    if (pool.autoScaling || pool.requested <= standsFor) standsFor = Infinity;
    return Math.min(standsFor, pool.requested);
  }

  async function mayHaveWork({ pool, seen }: Reading, context: Context): Promise<boolean> {
    try {
      const [isBusy, nodes] = await Promise.all([readBusy(busyHosts, context), seen.withWork(pool.nodes)]);
      return nodes.some((node) => node.hasWork === true || isBusy(...namesOf(node)));
    } catch (error) {
      if (context.signal.aborted) throw error;
      return true;
    }
  }

  /** A desired size drains nothing, so it never goes below the machines that exist. */
  async function resize(count: number, pool: Pool, context: Context): Promise<number> {
    const size = await request(Math.max(count, pool.machines), pool, context);
    standsFor = Infinity;
    return size;
  }

  async function removeSurplus(count: number, { pool, seen }: Reading, context: Context): Promise<number> {
    // Machines that are not listed cannot be named, and are not made up for by removing a node that works.
    const surplus = Math.min(pool.requested, pool.nodes.length) - count;
    const removed = surplus > 0 ? await remover.remove(await seen.withWork(pool.nodes), surplus, pool, context) : 0;
    const waiting = 'The pool cannot shrink yet: every node is busy, on subscription or added by hand';
    warnWaiting(surplus > 0 && removed === 0 ? waiting : undefined, context);
    return removed;
  }

  async function shrink(count: number, reading: Reading, context: Context): Promise<number> {
    const { pool, shortage } = reading;
    if (shortage?.unfilled) {
      remover.checkNoneUnderWay(pool, context.now);
      if (pool.state !== 'active') throw new PrescaleError('busy', `The pool is ${pool.state}`);
      if (!(await mayHaveWork(reading, context))) return resize(count, pool, context);
    }
    const givesUp = Boolean(shortage?.unfilled) || requested(pool) < pool.requested;
    const removed = await removeSurplus(count, reading, context);
    if (!givesUp) return pool.requested - removed;
    standsFor = Math.max(count, Math.min(pool.requested, pool.machines) - removed);
    return standsFor;
  }

  return {
    requested,
    countOut: (removed) => void (standsFor = Math.max(0, standsFor - removed)),
    hasLatecomers: (pool, now) =>
      requested(pool) < Math.min(pool.requested, pool.nodes.length) && !remover.isUnderWay(pool, now),

    async scaleTo(count, reading, context) {
      const { pool } = reading;
      if (count < pool.requested) return shrink(count, reading, context);
      warnWaiting(undefined, context);
      if (count === pool.requested) {
        standsFor = Infinity;
        return count;
      }
      // Even a raise removes nodes undrained if more machines exist than it asks for.
      if (count < pool.machines) remover.checkNoneUnderWay(pool, context.now);
      return resize(count, pool, context);
    },
  };
}
