import type { Backend } from '../contracts/backend.js';
import type { PaperFleet } from '../fleet/paper-fleet.js';
import { roundUp } from '../sizing/round-up.js';
import type { Trace } from './trace.js';

/** A fleet as a backend. */
export function fleetBackend(fleet: PaperFleet): Backend {
  return {
    observe: ({ now }) => Promise.resolve(fleet.capacityAt(now)),
    scaleTo(count, { now }) {
      fleet.scaleTo(count, now);
      return Promise.resolve({ accepted: count });
    },
  };
}

/** What is running when a trace begins: enough for its first value. */
export function startingReplicas(
  { trace, capacityPerReplica }: { trace: Trace; capacityPerReplica: number },
  { minReplicas, maxReplicas, targetUtilization }: Record<'minReplicas' | 'maxReplicas' | 'targetUtilization', number>,
): number {
  const needed = roundUp((trace.values[0] || 0) / (capacityPerReplica * targetUtilization));
  return Math.min(maxReplicas, Math.max(minReplicas, needed));
}
