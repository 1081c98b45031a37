import type { Capacity } from '../../contracts/backend.js';
import type { Frame } from '../../frame/frame.js';
import type { Sizing } from '../../options/sizing-options.js';
import { HOUR_MS, MINUTE_MS } from '../../time/duration.js';
import type { Statement } from './ledger.js';
import type { Progress } from './uptake.js';

// Several tries of a write, whose waits grow to two minutes, and more than a passing stockout.
const PATIENCE_MS = 5 * MINUTE_MS;
// Longer than the slowest start of a GPU node, as the lead may be set too short.
const START_PATIENCE_MS = HOUR_MS;

/** Whether orders go through. `granted` is what the workload was allowed at its last tick. */
export function progressOfOrders(capacity: Capacity, { wanted }: Statement, granted: number, sizing: Sizing): Progress {
  const { requested: count, step = 1 } = capacity;
  // A low rate limit takes a while to let one step through.
  const patienceMs = Math.max(PATIENCE_MS, ((2 * step) / sizing.scaleUpPerMinute) * MINUTE_MS);
  const usableAfter = (waitedMs: number): number => (waitedMs >= patienceMs ? count : Infinity);
  return { count, wanted, step, isAwaited: granted >= count + step, usableAfter };
}

/** Whether what was ordered comes to serve. */
export function progressOfStarts(capacity: Capacity, { wanted }: Statement, frame: Frame): Progress {
  const { ready: count, shortfall, step = 1 } = capacity;
  const held = Math.max(capacity.requested, capacity.desired);
  const twoLeadsMs = 2 * Math.max(frame.plan.leadMs, frame.reachMs ?? 0, frame.measuredLeadMs ?? 0);
  // A pod without a node may be waiting for one that boots.
  const shortfallPatienceMs = Math.max(PATIENCE_MS, shortfall?.reason === 'unschedulable' ? twoLeadsMs : 0);

  function usableAfter(waitedMs: number): number {
    if (waitedMs >= Math.max(START_PATIENCE_MS, twoLeadsMs)) return count;
    return shortfall && waitedMs >= shortfallPatienceMs ? Math.max(count, held - shortfall.count) : Infinity;
  }
  // It would keep one step in any case, and a single broken replica must not bar it from growing.
  return { count, wanted, step, isAwaited: held > count + step, usableAfter };
}
