import type { Plan } from '../frame/plan.js';
import type { Sizing } from '../options/sizing-options.js';
import { MINUTE_MS } from '../time/duration.js';
import { roundUp } from './round-up.js';

/** What a plan asks for now. */
export interface PlanReading {
  wanted: number;
  reason: string;
  keep: number;
  complete: boolean;
}

/** What to order and keep now so that every point of the plan is met. */
export function readPlan(plan: Plan, { scaleUpPerMinute }: Sizing): PlanReading {
  let [wanted, keep] = [-1, 0];
  let reason = 'no-data';
  let complete = plan.complete && plan.points.length > 0;
  for (const point of plan.points) {
    // A stage of the user's may have written anything here.
    if (!Number.isFinite(point.order + point.keep + point.aheadMs)) {
      complete = false;
      continue;
    }
    // What lies past the lead can wait, except for the part that the rate limit would make late.
    const order = roundUp(point.order - addedWithin(point.aheadMs - plan.leadMs, scaleUpPerMinute));
    if (order > wanted || (order === wanted && point.aheadMs === plan.leadMs)) [wanted, reason] = [order, point.reason];
    keep = Math.max(keep, order, point.aheadMs <= plan.leadMs ? roundUp(point.keep) : 0);
  }
  wanted = Math.max(0, wanted);
  return { wanted, keep, complete, reason: wanted === 0 && !complete ? 'no-data' : reason };
}

/** The replicas that the rate limit lets through in this much time. */
export function addedWithin(ms: number, perMinute: number): number {
  return Math.floor((Math.max(0, ms) / MINUTE_MS) * perMinute);
}
