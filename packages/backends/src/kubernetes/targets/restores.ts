import { MINUTE_MS, SECOND_MS } from '@prescale/core';

/** Paces the undoing of another writer's reverts. */
export interface Restores {
  isDue(now: number): boolean;
  /** Takes each restore that succeeded. One that failed starts no wait. */
  made(now: number): void;
}

const FIRST_WAIT_MS = 10 * SECOND_MS;
// Argo CD's default time between syncs, so that a revert at that pace is always restored at once.
const LONGEST_WAIT_MS = 3 * MINUTE_MS;
const FORGET_AFTER_MS = 15 * MINUTE_MS;

/** The first restore is due at once, and the wait after each is twice the last. */
export function paceRestores(): Restores {
  let madeAt = -Infinity;
  let waitMs = 0;
  return {
    // A clock that was set back must not stretch the wait.
    isDue: (now) => now < madeAt || now - madeAt >= waitMs,
    made(now) {
      waitMs = now - madeAt > FORGET_AFTER_MS ? FIRST_WAIT_MS : Math.min(2 * waitMs, LONGEST_WAIT_MS);
      madeAt = now;
    },
  };
}
