import type { Capacity } from '../contracts/backend.js';
import { stricterMode } from '../contracts/mode.js';
import type { Member } from './member.js';

const sumOf = (members: readonly Member[], of: (capacity: Capacity) => number): number =>
  members.reduce((sum, { capacity }) => sum + of(capacity), 0);

export const requestedOf = (members: readonly Member[]): number => sumOf(members, ({ requested }) => requested);

/** The members' capacities as one. */
export function combine(members: readonly Member[]): Capacity {
  const max = sumOf(members, (capacity) => capacity.max ?? Infinity);
  const shortfall = members.find(({ capacity }) => capacity.shortfall)?.capacity.shortfall;
  // A step that all share is the whole's too. Otherwise the count is met as nearly as their steps allow from below.
  const steps = new Set(members.map(({ capacity }) => capacity.step));
  const modes = members.flatMap(({ capacity }) => capacity.mode ?? []);
  const undone = members.reduce((sum, { capacity, reverted }) => sum + (reverted ?? capacity.requested), 0);
  return {
    requested: requestedOf(members),
    desired: sumOf(members, ({ desired }) => desired),
    isFloor: members.some(({ capacity }) => capacity.isFloor) || members[0]?.capacity.isFloor,
    ready: sumOf(members, ({ ready }) => ready),
    readyIsAssumed: members.some(({ capacity }) => capacity.readyIsAssumed) || undefined,
    starting: sumOf(members, ({ starting }) => starting),
    min: sumOf(members, ({ min = 0 }) => min),
    max: max === Infinity ? undefined : max,
    step: steps.size === 1 ? [...steps][0] : undefined,
    shortfall: shortfall && { ...shortfall, count: sumOf(members, (capacity) => capacity.shortfall?.count ?? 0) },
    unscheduled: sumOf(members, ({ unscheduled = 0 }) => unscheduled) || undefined,
    reverted: members.some(({ reverted }) => reverted !== undefined) ? undone : undefined,
    // Any write may go to any of them, so what restrains one restrains the whole.
    mode: modes.length > 0 ? modes.reduce(stricterMode) : undefined,
    unsettled: members.some(({ stuck, isReachable, capacity }) => stuck > 0 || (isReachable && capacity.unsettled)),
  };
}
