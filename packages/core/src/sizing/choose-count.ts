import type { Capacity } from '../contracts/backend.js';
import type { Limit, Plan } from '../frame/plan.js';
import type { Sizing } from '../options/sizing-options.js';
import { MINUTE_MS } from '../time/duration.js';
import { largestIn, type ReleaseWindow, slide } from './release-window.js';
import { roundUp } from './round-up.js';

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
}

export interface Choice {
  desired: number;
  wanted: number;
  reason: string;
  limit: string | undefined;
}

type Bound = Pick<Choice, 'desired' | 'limit'>;

/** One step of the graduated scaler: up at a limited rate, down slowly, and within every limit. */
export function chooseCount(
  memory: ScalerMemory | undefined,
  input: ScalerInput,
  sizing: Sizing,
): { memory: ScalerMemory; choice: Choice } {
  const { plan, capacity, intervalMs, watchedMs } = input;
  const { requested, step = 1 } = capacity;
  const { wanted, keep, reason, complete } = readPlan(plan, sizing);
  const added = memory ? Math.max(0, requested - memory.requested) : 0;

  // A start, new replicas and missing data each count as needing what is there, so each is followed by a full hold.
  // New replicas are seen a tick after they were ordered, and their hold counts from the order.
  const before = added > 0 ? slide(memory!.needed, 0, requested, Infinity) : (memory?.needed ?? []);
  const needsAll = !memory || !complete;
  const needed = slide(before, watchedMs, Math.max(keep, needsAll ? requested : 0), sizing.releaseAfterMs);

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

/** The memory after a tick in which the capacity was unknown. As with missing data, a full hold follows. */
export function holdCount(memory: ScalerMemory): ScalerMemory {
  return { ...memory, needed: [{ count: Math.max(memory.requested, largestIn(memory.needed)), ageMs: 0 }] };
}

/** What a plan asks for now. */
export interface Reading extends Pick<Choice, 'wanted' | 'reason'> {
  keep: number;
  complete: boolean;
}

/** What to order and keep now so that every point of the plan is met. */
export function readPlan(plan: Plan, { scaleUpPerMinute }: Sizing): Reading {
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
    // A replica ordered for a forecast that falls before the lead would come too late, so such a point only keeps.
    const isTooSoon = point.aheadMs < plan.leadMs && point.reason === 'forecast';
    if (order > wanted && !isTooSoon) [wanted, reason] = [order, point.reason];
    keep = Math.max(keep, order, point.aheadMs <= plan.leadMs ? roundUp(point.keep) : 0);
  }
  wanted = Math.max(0, wanted);
  return { wanted, keep, complete, reason: wanted === 0 && !complete ? 'no-data' : reason };
}

/** The replicas that the rate limit lets through in this much time. */
export function addedWithin(ms: number, perMinute: number): number {
  return Math.floor((Math.max(0, ms) / MINUTE_MS) * perMinute);
}

/** Moves a count within every limit, and names the last that moved it. */
export function withinLimits(
  bound: Bound,
  { capacity, limits }: Pick<ScalerInput, 'capacity' | 'limits'>,
  sizing: Sizing,
): Bound {
  const { step = 1 } = capacity;
  const all: Limit[] = [
    { name: 'minReplicas', min: sizing.minReplicas },
    { name: 'backend-min', min: capacity.min },
    ...limits,
    { name: 'maxReplicas', max: sizing.maxReplicas },
    { name: 'backend-max', max: capacity.max },
  ];
  let { desired, limit } = bound;
  for (const { name, min = 0 } of all) {
    if (desired < min && Number.isFinite(min)) [desired, limit] = [Math.ceil(min), name];
  }
  // The backend's own minimum is a count that it accepts, in step or not.
  if (desired % step !== 0 && desired !== capacity.min)
    [desired, limit] = [Math.ceil(desired / step) * step, 'backend-step'];
  for (const { name, max = Infinity } of all) {
    if (desired > max) [desired, limit] = [Math.max(0, Math.floor(max / step) * step), name];
  }
  // Asking for less than the backend accepts would only repeat a write that changes nothing.
  return desired < (capacity.min ?? 0) ? { desired: capacity.min!, limit: 'backend-min' } : { desired, limit };
}
