import type { Notice } from '../contracts/context.js';
import type { Stage } from '../frame/frame.js';
import { checkOptions } from '../options/check-options.js';
import { sizingByFrame, sizingSchema, type SizingOptions } from '../options/sizing-options.js';
import { chooseCount, holdCount, type ScalerMemory } from '../sizing/choose-count.js';
import { summarizeDemands } from '../sizing/summarize-demands.js';
import { hasMissedTicks, watchedSince } from '../sizing/watched-time.js';
import { requireLimits } from './require-limits.js';
import { stage } from './stage.js';

/** The sizing options, with the maximum that no live loop goes without. */
export interface GraduateOptions extends SizingOptions {
  /** The most replicas, whatever the plan. */
  maxReplicas: number;
}

type GraduateState = { time: number; memory: ScalerMemory; missedTicks?: boolean } | undefined;

/**
 * Adds the `decision` to the frame: the count that follows the plan at a limited rate, releases slowly and keeps
 * within the limits. Without the backend's `capacity` there is no decision.
 */
export function graduate(options: GraduateOptions): Stage {
  checkOptions({ ...sizingSchema, required: ['maxReplicas'] }, options);
  const sizingAt = sizingByFrame(options);

  return stage<GraduateState>('prescale/graduate', undefined, (state, frame) => {
    const { plan, capacity, limits, intervalMs } = frame;
    requireLimits(limits);
    if (!capacity) return { state: state && { time: frame.now, memory: holdCount(state.memory) }, frame };
    const watchedMs = watchedSince(state?.time, frame);
    const sizing = sizingAt(frame);
    // What was needed between a snapshot and its restoring is unknown, so a full hold follows. Where every tick is a
    // start, as under a scheduler, that hold goes on and does not begin again.
    const missedTicks = state && hasMissedTicks(state.time, frame);
    const intended =
      capacity.reverted! > capacity.requested ? { ...capacity, requested: capacity.reverted! } : capacity;
    const before =
      missedTicks && !state.missedTicks ? holdCount({ ...state.memory, requested: intended.requested }) : state?.memory;
    const input = {
      plan: frame.restoring ? { ...plan, complete: false } : plan,
      capacity: intended,
      limits,
      intervalMs,
      watchedMs,
    };
    const { memory, choice } = chooseCount(before, input, sizing);
    const { desired, wanted, reason, limit } = choice;
    const demands = summarizeDemands(frame, sizing.quantile);
    const decision = { desired, requested: capacity.requested, wanted, reason, limit, leadMs: plan.leadMs, demands };
    const isStuck = sizing.maxReplicas < (capacity.step ?? 1);
    const notices =
      isStuck && (!state || frame.resumed) ? [maxBelowStep(sizing.maxReplicas, capacity.step!)] : undefined;
    return { state: { time: frame.now, memory, missedTicks }, frame: { ...frame, decision }, notices };
  });
}

function maxBelowStep(max: number, step: number): Notice {
  const message = `The maximum of ${max} is less than the backend's step of ${step}, so nothing can be ordered. Raise it`;
  return { level: 'error', code: 'max-below-step', message, data: { max, step } };
}
