import type { Backend } from '../contracts/backend.js';
import { roundUp } from '../sizing/round-up.js';
import type { Trace } from './trace.js';

/** Replicas that take a lead time to boot. Scaling down cancels those that are still starting first. */
export class Fleet {
  /** Orders that are still starting, oldest first: the count that will be ready at each time. */
  private readonly starting: { readyAt: number; count: number }[] = [];
  private ready: number;

  /** `requested` replicas are already running. */
  constructor(
    private readonly leadMs: number,
    public requested: number,
  ) {
    this.ready = requested;
  }

  readyAt(now: number): number {
    while (this.starting.length > 0 && this.starting[0]!.readyAt <= now) this.ready = this.starting.shift()!.count;
    return this.ready;
  }

  scaleTo(count: number, now: number): void {
    this.ready = Math.min(this.readyAt(now), count);
    if (count > this.requested) this.starting.push({ readyAt: now + this.leadMs, count });
    else for (const order of this.starting) order.count = Math.min(order.count, count);
    this.requested = count;
  }
}

/** A fleet as a backend. */
export function fleetBackend(fleet: Fleet): Backend {
  return {
    observe({ now }) {
      const { requested } = fleet;
      const ready = fleet.readyAt(now);
      return Promise.resolve({ requested, desired: requested, ready, starting: requested - ready });
    },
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
