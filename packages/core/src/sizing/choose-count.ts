import type { Capacity } from '../contracts/backend.js';
import type { Limit, Plan } from '../frame/plan.js';
import type { Sizing } from '../options/sizing-options.js';
import { MINUTE_MS } from '../time/duration.js';
import { readPlan } from './read-plan.js';
import { largestIn, type ReleaseWindow, slide } from './release-window.js';
import { type Bound, withinLimits } from './within-limits.js';

/** What the graduated scaler remembers. It is all learned from the backend, so a failed write leaves no trace. */
export interface ScalerMemory {
  readonly requested: number;
  /** Replicas that the rate limit has saved up. */
  readonly allowance: number;
  readonly needed: ReleaseWindow;
}

export interface ScalerInput {
  plan: Plan;
  capacity: Capacity;
  limits: readonly Limit[];
  intervalMs: number;
  watchedMs: number;
  holdMs: number;
  /** Whether there is a stretch before this tick that went unseen: an old snapshot's, or an unread backend's. */
  wasAway: boolean;
}

export interface Choice extends Bound {
  wanted: number;
  reason: string;
}

/** One step of the graduated scaler: up at a limited rate, down slowly, and within every limit. */
export function chooseCount(
  memory: ScalerMemory | undefined,
  input: ScalerInput,
  sizing: Sizing,
): { memory: ScalerMemory; choice: Choice } {
  const { plan, capacity, intervalMs, watchedMs, holdMs, wasAway } = input;
  const { requested, step = 1 } = capacity;
  const { wanted, keep, reason, complete } = readPlan(plan, sizing);
  const added = memory ? Math.max(0, requested - memory.requested) : 0;

  // There is one reason to hold: a replica has not yet been seen to be unneeded for long enough. So whatever went
  // unseen, and whatever is new, counts as needed. Both lie before this tick, and their hold counts from the last.
  const before = slide(memory?.needed ?? [], 0, wasAway || added > 0 ? requested : 0, Infinity);
  const needed = slide(before, watchedMs, Math.max(keep, !memory || !complete ? requested : 0), holdMs);

  const rateName = plan.burst ? 'burstScaleUpPerMinute' : 'scaleUpPerMinute';
  const perMs = sizing[rateName] / MINUTE_MS;
  // Fractions add up across ticks, but never to a whole extra step.
  const most = perMs * intervalMs + 0.999 * step;
  const allowance = memory ? Math.min(most, Math.max(0, memory.allowance - added) + perMs * watchedMs) : most;

  let bound: Bound;
  if (wanted > requested) {
    // Raising a floor up to what another autoscaler already runs starts nothing, so the limit counts from there.
    const from = Math.max(requested, capacity.desired);
    const reachable = Math.max(requested, Math.floor((from + allowance + 1e-9) / step) * step);
    bound = wanted > reachable ? { desired: reachable, limit: rateName } : { desired: wanted, limit: undefined };
  } else {
    const desired = Math.max(wanted, Math.min(requested, largestIn(needed)));
    bound = { desired, limit: !complete ? 'missing-data' : keep >= desired ? 'releaseQuantile' : 'releaseAfter' };
  }
  const { desired, limit } = withinLimits(bound, input, sizing);
  return {
    memory: { requested, allowance, needed },
    choice: { desired, wanted, reason, limit: desired === wanted ? undefined : limit },
  };
}
