import type { Capacity } from '../contracts/backend.js';
import { stricterMode } from '../contracts/mode.js';
import { SLACK } from './allot.js';
import type { Member } from './member.js';

/** A count of each member's own, as one of the workload's replicas. */
export const weighed = (members: readonly Member[], of: (member: Member) => number): number =>
  members.reduce((sum, member) => sum + member.serves * of(member), 0);

export const heldBy = (members: readonly Member[]): number => weighed(members, ({ held }) => held);

export const whole = (count: number): number => Math.floor(count + SLACK);

/** The members' capacities as one, whose count is `requested`. They may hold more, as during a move. */
export function combine(members: readonly Member[], requested: number, spotShare: number): Capacity {
  const sumOf = (of: (member: Member) => number, some = members): number => whole(weighed(some, of));
  const lasting = members.filter(({ tier }) => !tier.spot);
  const withSpot = spotShare < 1 ? whole(weighed(lasting, ({ most }) => most) / (1 - spotShare)) : Infinity;
  const max = Math.min(
    withSpot,
    sumOf(({ most }) => most),
  );
  const desired = Math.max(0, requested + sumOf(({ capacity }) => capacity.desired - capacity.requested));
  const surplus = heldBy(members) - requested;
  const ready = Math.min(
    surplus > 0 ? desired : Infinity,
    sumOf(({ capacity }) => capacity.ready),
  );
  // What nothing relies on is not missed.
  const shortOf = ({ stuck, capacity, uncounted }: Member): number =>
    Math.max(0, ((stuck ?? capacity.shortfall)?.count ?? 0) - uncounted);
  const first = members.find((member) => shortOf(member) > 0);
  const short = Math.ceil(weighed(members, shortOf) - surplus - SLACK);
  // A step that all share is the whole's too. Otherwise the count is met as nearly as their steps allow from below.
  const steps = new Set(members.map(({ capacity, serves }) => (serves === 1 ? capacity.step : undefined)));
  const modes = members.flatMap(({ capacity }) => capacity.mode ?? []);
  const undone = sumOf(({ held, reverted }) => reverted ?? held);
  return {
    requested,
    desired,
    isFloor: members.some(({ capacity }) => capacity.isFloor) || members[0]?.capacity.isFloor,
    ready,
    readyIsAssumed: members.some(({ capacity }) => capacity.readyIsAssumed) || undefined,
    starting: Math.max(0, desired - ready - Math.max(0, short)),
    min: sumOf(({ capacity }) => capacity.min ?? 0),
    max: max === Infinity ? undefined : max,
    step: steps.size === 1 ? [...steps][0] : undefined,
    shortfall: first && short > 0 ? { ...(first.stuck ?? first.capacity.shortfall)!, count: short } : undefined,
    unscheduled: sumOf(({ capacity, uncounted }) => Math.max(0, (capacity.unscheduled ?? 0) - uncounted)) || undefined,
    reverted: members.some(({ reverted }) => reverted !== undefined) ? undone : undefined,
    // Any write may go to any of them, so what restrains one restrains the whole.
    mode: modes.length > 0 ? modes.reduce(stricterMode) : undefined,
    unsettled: members.some(({ stuck, isReachable, capacity }) => stuck || (isReachable && capacity.unsettled)),
  };
}
