import type { Capacity } from '../../contracts/backend.js';
import type { Frame } from '../../frame/frame.js';
import type { Sizing } from '../../options/sizing-options.js';
import { addedWithin } from '../../sizing/read-plan.js';
import { withinLimits } from '../../sizing/within-limits.js';
import { roundUp } from '../../sizing/round-up.js';

/** A plan keeps for present demand at every time ahead, so of `keep` only this much over the order will outlast it. */
const MOST_RETAINED = 1.25;

/** The replicas of a workload that take room on nodes at some time, starting or serving. */
export interface Occupancy {
  /** Those that it will have if the median forecast comes true, with its own margin and all that it knows of. */
  readonly expected: number;
  /** How many more it may need, if the forecast rises before they are ordered. */
  readonly surprise: number;
}

/** What a pool keeps of a workload's frame in which the capacity was known. */
export interface WorkloadFrame extends Pick<Frame, 'now' | 'intervalMs' | 'plan' | 'limits' | 'outcome' | 'settings'> {
  readonly capacity: Capacity;
}

/** What a workload runs or has just ordered. */
export function presentReplicas({ capacity, outcome }: WorkloadFrame): number {
  return Math.max(capacity.desired, outcome?.status === 'scaled' ? outcome.accepted : 0);
}

/**
 * The most replicas that a workload will have between two times ahead, if it follows its plan. A replica takes room
 * from when it is ordered, a lead before it is needed, until it has been unneeded for `releaseAfter`.
 */
export function occupancy(frame: WorkloadFrame, sizing: Sizing, fromMs: number, toMs: number): Occupancy {
  const { plan, capacity, settings: { releaseAfterMs } = sizing } = frame;
  const present = presentReplicas(frame);
  let [order, keep, high] = [0, 0, 0];
  for (const point of plan.points) {
    if (point.aheadMs < fromMs - releaseAfterMs || !Number.isFinite(point.order + point.keep)) continue;
    const beyondMs = point.aheadMs - toMs - plan.leadMs;
    const due = point.order - addedWithin(beyondMs, sizing.scaleUpPerMinute);
    order = Math.max(order, roundUp(due));
    high = Math.max(high, due + (point.surprise || 0));
    if (beyondMs <= 0) keep = Math.max(keep, roundUp(point.keep));
  }
  const limited = (desired: number): number => withinLimits({ desired, limit: undefined }, frame, sizing).desired;
  // The plan says nothing of replicas that missing data holds, or that another autoscaler runs above our floor.
  const isHeld = fromMs <= releaseAfterMs || !plan.complete || capacity.desired > capacity.requested;
  const retained = Math.min(present, keep, roundUp(MOST_RETAINED * order));
  const expected = Math.max(limited(order), isHeld ? present : retained);
  return { expected, surprise: Math.max(0, Math.min(high, limited(roundUp(high))) - expected) };
}
