import type { Notice } from '../contracts/context.js';
import type { Frame, Stage } from '../frame/frame.js';
import { wired } from '../frame/wiring.js';
import { checkOptions } from '../options/check-options.js';
import { type SizingAt, sizingByFrame, sizingSchema, wiringOf } from '../options/sizing-options.js';
import type { SizingOptions } from '../options/sizing-options.js';
import { chooseCount, type ScalerMemory } from '../sizing/choose-count.js';
import { summarizeDemands } from '../sizing/summarize-demands.js';
import { hasMissedTicks, watchedSince } from '../sizing/watched-time.js';
import { requireLimits } from './require-limits.js';
import { capacityToDecideOn, withShadow } from './shadow.js';
import { stage } from './stage.js';
import { withGoalStatus } from './watch-goal.js';

/** The sizing options, with the maximum that no live loop goes without. */
export interface GraduateOptions extends SizingOptions {
  /** The most replicas, whatever the plan. */
  maxReplicas: number;
}

type GraduateState = { time: number; memory: ScalerMemory; missedTicks?: boolean; wasBlind?: boolean } | undefined;

/**
 * Adds the `decision` to the frame: the count that follows the plan at a limited rate, releases slowly and keeps
 * within the limits. Without the backend's `capacity` there is no decision.
 *
 * A replica that was woken from zero gets up to two hours to boot, and `idleAfter` counts from when it is ready.
 */
export function graduate(options: GraduateOptions): Stage {
  checkOptions({ ...sizingSchema, required: ['maxReplicas'] }, options);
  return wired(wiringOf('graduate', options), graduateWith(sizingByFrame(options)));
}

export function graduateWith(sizingAt: SizingAt): Stage {
  return stage<GraduateState>('prescale/graduate', undefined, (state, frame) => {
    const { now, plan, limits, intervalMs } = frame;
    requireLimits(limits);
    const capacity = capacityToDecideOn(frame);
    if (!capacity) return { state: state && { time: now, memory: state.memory, wasBlind: true }, frame };
    const sizing = sizingAt(frame);
    // Where every tick is a start, as under a scheduler, the hold after an old snapshot goes on and does not begin again.
    const missedTicks = state && hasMissedTicks(state.time, frame);
    const input = {
      plan: frame.restoring ? { ...plan, complete: false } : plan,
      capacity: capacity.reverted! > capacity.requested ? { ...capacity, requested: capacity.reverted! } : capacity,
      limits,
      intervalMs,
      watchedMs: watchedSince(state?.time, frame),
      holdMs: sizing.fixed.releaseAfterMs ?? (frame.settings ?? sizing).releaseAfterMs,
      wasAway: state?.wasBlind === true || (missedTicks === true && !state.missedTicks),
    };
    const { memory, choice } = chooseCount(state?.memory, input, sizing);
    const { desired, wanted, reason, limit } = choice;
    const demands = summarizeDemands(frame, sizing.quantile);
    const decision = {
      ...{ desired, requested: capacity.requested, wanted, reason, limit, leadMs: plan.leadMs, demands },
      ...(capacity.extra && { mostOnOrder: Math.max(desired, ceilingOf(frame, sizing.maxReplicas)) }),
    };
    const isStuck = sizing.maxReplicas < (capacity.step ?? 1);
    const notices =
      isStuck && (!state || frame.resumed) ? [maxBelowStep(sizing.maxReplicas, capacity.step!)] : undefined;
    const decided = withShadow(withGoalStatus({ ...frame, decision }, capacity, sizing, input.watchedMs));
    return { state: { time: now, memory, missedTicks }, frame: decided, notices };
  });
}

const ceilingOf = ({ limits, granted = Infinity }: Frame, maxReplicas: number): number =>
  Math.floor(Math.min(maxReplicas, granted, ...limits.map(({ max = Infinity }) => max)));

function maxBelowStep(max: number, step: number): Notice {
  const message = `The maximum of ${max} is less than the backend's step of ${step}, so nothing can be ordered. Raise it`;
  return { level: 'error', code: 'max-below-step', message, data: { max, step } };
}
