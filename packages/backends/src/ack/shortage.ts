import { MINUTE_MS } from '@prescale/core';
import type { Reading } from '../cloud-policy/provider.js';
import { phaseOf } from './nodes.js';
import type { Pool } from './pool.js';
import { shortageIn } from './refusals.js';

// An instance is listed long before it has booted, so an order with none after this long is stuck.
const STALLED_AFTER_MINUTES = 10;

export interface ShortageWatch {
  /** Takes why an order failed, or `undefined` when a new one is placed. */
  setFailure(why: string | undefined): void;
  of(pool: Pool, isWorking: boolean, now: number): Pick<Reading, 'unfilled' | 'shortage'>;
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
    if (now - quiet.since < STALLED_AFTER_MINUTES * MINUTE_MS) return undefined;
    return `No machine has come for ${STALLED_AFTER_MINUTES} minutes (${failure ?? 'reason unknown'})`;
  }

  return {
    setFailure: (why) => void (failure = why),

    of(pool, isWorking, now) {
      const cause = causeOfGap(pool, isWorking, now);
      const message = cause ?? pool.nodes.find((node) => phaseOf(node) === 'stuck')?.error_message;
      const shortage = message ? { reason: shortageIn(message) ?? 'stockout', message } : undefined;
      return { unfilled: cause ? pool.requested - pool.machines : 0, shortage };
    },
  };
}
