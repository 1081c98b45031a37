import { SECOND_MS, type Shortfall } from '@prescale/core';
import { isUp, type Node, phaseOf } from './nodes.js';
import type { Pool } from './pool.js';
import { shortageIn } from './refusals.js';

/** What was ordered and is not coming. */
export interface Shortage {
  /** Orders that no machine was made for. */
  readonly unfilled: number;
  /** Nodes that failed for lack of stock or quota. */
  readonly nodes: readonly Node[];
  readonly shortfall: Shortfall;
}

// An instance is listed long before it has booted, so an order with none after this long is stuck.
const STALLED_AFTER_MINUTES = 10;

export interface ShortageWatch {
  /** Takes why an order failed, or `undefined` when a new one is placed. */
  setFailure(why: string | undefined): void;
  of(pool: Pool, isWorking: boolean, now: number): Shortage | undefined;
}

/** What is left of a shortage once `orders` of those that are unfilled have been given up. */
export function lessGivenUp(shortage: Shortage | undefined, orders: number): Shortage | undefined {
  if (!shortage) return undefined;
  const unfilled = Math.max(0, shortage.unfilled - orders);
  const count = unfilled + shortage.nodes.length;
  return count > 0 ? { ...shortage, unfilled, shortfall: { ...shortage.shortfall, count } } : undefined;
}

/** Tells stuck orders from slow ones. */
export function watchShortage(): ShortageWatch {
  let failure: string | undefined;
  let quiet: { sizes: string; since: number } | undefined;

  /** Why the missing machines are not coming, or `undefined` while they may be. */
  function causeOfGap(pool: Pool, isWorking: boolean, now: number): string | undefined {
    const sizes = `${pool.requested}/${pool.machines}`;
    if (isWorking || quiet?.sizes !== sizes) quiet = { sizes, since: now };
    if (pool.machines >= pool.requested) return (failure = undefined);
    if (failure && shortageIn(failure)) return failure;
    // A restart loses the task, and with it the reason.
    if (now - quiet.since < STALLED_AFTER_MINUTES * 60 * SECOND_MS) return undefined;
    return `No machine has come for ${STALLED_AFTER_MINUTES} minutes (${failure ?? 'reason unknown'})`;
  }

  return {
    setFailure(why: string | undefined): void {
      failure = why;
    },

    of(pool: Pool, isWorking: boolean, now: number): Shortage | undefined {
      const cause = causeOfGap(pool, isWorking, now);
      const unfilled = cause ? pool.requested - pool.machines : 0;
      const nodes = pool.nodes.filter(
        (node) => phaseOf(node) === 'failed' && !isUp(node) && shortageIn(node.error_message ?? ''),
      );
      const message = cause ?? nodes[0]?.error_message;
      if (!message) return undefined;
      const reason = shortageIn(message) ?? 'stockout';
      return { unfilled, nodes, shortfall: { count: unfilled + nodes.length, reason, message } };
    },
  };
}
