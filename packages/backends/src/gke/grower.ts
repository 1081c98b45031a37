import { type Context, isPrescaleError, MINUTE_MS, PrescaleError, type Shortfall } from '@prescale/core';
import type { Container } from './container.js';
import type { Operations } from './operations.js';
import type { State } from './state.js';
import { isMidUpgrade, planGrowth } from './zones.js';

/** Adds nodes, and remembers when that was last refused for want of stock or quota. */
export interface Grower {
  grow(total: number, state: State, context: Context): Promise<void>;
  /** Takes any failure, and keeps those that say that the next order would fail too. */
  note(failure: unknown, now: number): void;
  refusal(now: number): Omit<Shortfall, 'count'> | undefined;
  forgetRefusal(): void;
}

// How long a refusal still says something about the next order.
const REFUSAL_LIFE_MS = 5 * MINUTE_MS;

export const stillBusy = (): PrescaleError =>
  new PrescaleError('busy', 'The last change to the node pool is still under way');

export function createGrower(container: Container, operations: Operations): Grower {
  let last: (Omit<Shortfall, 'count'> & { until: number }) | undefined;

  function note(failure: unknown, now: number) {
    if (!isPrescaleError(failure) || (failure.code !== 'stockout' && failure.code !== 'quota')) return;
    last = { reason: failure.code, message: failure.message, until: now + REFUSAL_LIFE_MS };
  }

  return {
    note,
    refusal: (now) => (last && now < last.until ? { reason: last.reason, message: last.message } : undefined),
    forgetRefusal: () => void (last = undefined),

    async grow(total, { groups, zones }, context) {
      const growth = planGrowth(groups, zones, total);
      if ('perZone' in growth) {
        return operations.send(container.setSize(growth.perZone), { sets: 'size', count: total }, context);
      }
      if (isMidUpgrade(groups)) throw new PrescaleError('busy', 'The node pool is in a blue-green upgrade');
      for (const [group, size] of growth.sizes) await group.resize(size, context);
    },
  };
}
