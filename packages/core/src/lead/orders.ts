import type { Capacity } from '../contracts/backend.js';

/** An increase that is not ready yet: the count that it led to, and how long it has taken so far. */
type Order = { readonly count: number; readonly waitedMs: number };

/** The increases that are being timed, oldest first, and what the backend had at the last tick. */
export type Orders = { readonly pursued: number; readonly ready: number; readonly open: readonly Order[] };

/**
 * Times each increase until all of it is ready, and gives the times of those that have ended. Where that time would
 * mislead, as in a stockout or with replicas that fail, nothing is timed until all is ready again.
 */
export function timeOrders(
  before: Orders | undefined,
  capacity: Capacity,
  elapsedMs: number,
): { orders: Orders; tookMs: number[] } {
  const { ready, shortfall } = capacity;
  const pursued = Math.max(capacity.requested, capacity.desired);
  const isAccountedFor = before && (before.open.length > 0 || before.ready >= before.pursued);
  // Pods that wait for a node are still on their way, unless the backend is about to order them elsewhere.
  const isGivenUp = shortfall && (shortfall.reason !== 'unschedulable' || capacity.unsettled);
  const isDisturbed = ready < Math.min(before?.ready ?? 0, pursued) || isGivenUp;
  if (!isAccountedFor || isDisturbed) return { orders: { pursued, ready, open: [] }, tookMs: [] };

  // An increase is seen a tick after it was ordered, so it too has waited since the last one.
  const placed = pursued > before.pursued ? [...before.open, { count: pursued, waitedMs: 0 }] : before.open;
  const standing = placed
    .map(({ count, waitedMs }) => ({ count: Math.min(count, pursued), waitedMs: waitedMs + elapsedMs }))
    .filter(({ count }, i, all) => count > (all[i - 1]?.count ?? before.ready));
  return {
    orders: { pursued, ready, open: standing.filter(({ count }) => count > ready) },
    tookMs: standing.filter(({ count }) => count <= ready).map(({ waitedMs }) => waitedMs),
  };
}
