import type { Context } from '@prescale/core';
import { standingWarning } from '../shared/standing-warning.js';
import type { AutoScaling } from './pool.js';

export interface OriginalMinimum {
  /** The least that the floor may be. A minimum that prescale did not write is taken for the user's. */
  of(autoScaling: AutoScaling, context: Context): number;
  willWrite(min: number): void;
}

/**
 * Keeps the user's own `min_instances`. A pool has no safe place for it: tags and labels are replaced as a whole list,
 * with no compare-and-swap, and they spread to the machines.
 */
export function keepOriginal(configured: number | undefined): OriginalMinimum {
  const warnAssumed = standingWarning('ack-original-assumed');
  let assumed = 0;
  let seen: number | undefined;
  // Sent since the minimum last moved. A write that got no answer may still land.
  const ours = new Set<number>();

  return {
    of({ min, max }: AutoScaling, context: Context): number {
      if (configured !== undefined) return Math.min(configured, max);
      if (min !== seen) {
        if (!ours.has(min)) assumed = min;
        ours.clear();
        seen = min;
      }
      warnAssumed(
        `Taking ${assumed} for the pool's own min_instances. Set originalMinNodes, or a restart keeps a raised floor`,
        context,
      );
      return Math.min(assumed, max);
    },

    willWrite(min: number): void {
      ours.add(min);
    },
  };
}
