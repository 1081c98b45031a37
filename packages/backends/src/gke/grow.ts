import { type Context, PrescaleError } from '@prescale/core';
import type { Container } from './container.js';
import type { Operations } from './operations.js';
import type { State } from './state.js';
import { isMidUpgrade, planGrowth } from './zones.js';

/** Adds nodes, up to `total` over all zones. */
export type Grow = (total: number, state: State, context: Context) => Promise<void>;

export function createGrow(container: Container, operations: Operations): Grow {
  return async (total, { groups, zones }, context) => {
    const growth = planGrowth(groups, zones, total);
    if ('perZone' in growth) {
      return operations.send(container.setSize(growth.perZone), { sets: 'size', count: total }, context);
    }
    if (isMidUpgrade(groups)) throw new PrescaleError('busy', 'The node pool is in a blue-green upgrade');
    for (const [group, size] of growth.sizes) await group.resize(size, context);
  };
}
