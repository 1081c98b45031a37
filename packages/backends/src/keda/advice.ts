import type { Frame, Mode } from '@prescale/core';
import type { Sizing } from '@prescale/core/internal';
import type { Trigger } from './trigger.js';

/** What a workload's ticks have left for KEDA. */
export interface Advice {
  readonly time: number;
  readonly intervalMs: number;
  /** The count to serve, which a pause keeps. */
  readonly count?: number;
  /** Why the last tick gave nothing to serve. */
  readonly problem?: string;
  /** With no view of the target: when its counts began, for as long as they may be below what ran before the start. */
  readonly unsureSince?: number;
}

/** A count, or why there is none. */
export type Answer = { readonly count: number; readonly problem?: undefined } | { readonly problem: string };

const STALE_AFTER_INTERVALS = 3;
const RATE_LIMITS: readonly unknown[] = ['scaleUpPerMinute', 'burstScaleUpPerMinute'];

/** The advice after one more tick. */
export function advise(before: Advice | undefined, frame: Frame, trigger: Trigger, sizing: Sizing): Advice {
  const { now: time, intervalMs, decision, capacity, outcome, plan } = frame;
  const unsureSince = before || trigger.seesTarget ? before?.unsureSince : time;
  const held = { time, intervalMs, count: before?.count, unsureSince };
  const mode = frame.runtime.mode();

  if (mode === 'shadow' || mode === 'off') return { time, intervalMs, problem: 'has made no decision yet' };
  if (mode === 'paused') {
    const count = held.count ?? (trigger.seesTarget ? capacity?.desired : undefined);
    return without({ ...held, count }, 'has made no decision since its pause');
  }
  if (!decision || !capacity || (outcome?.status !== 'scaled' && outcome?.status !== 'unchanged')) {
    return without(held, 'could not decide at its last tick');
  }
  if (!plan.complete) return without(held, 'does not know its demand');

  // From an unknown start the count climbs from 0, and may rest on one low sample: it needs a full hold first.
  const isEarly = unsureSince !== undefined && time - unsureSince < sizing.releaseAfterMs;
  if (isEarly || (unsureSince !== undefined && RATE_LIMITS.includes(decision.limit))) {
    return { ...held, problem: 'has just started, and cannot see its target, so its count may be too low' };
  }
  const maximums = [sizing.maxReplicas, capacity.max, ...frame.limits.map(({ max }) => max)];
  const most = Math.min(...maximums.filter((max) => max !== undefined));
  const replicas = trigger.seesTarget ? capacity.desired : decision.desired;
  return { time, intervalMs, count: pastTolerance(decision.desired, replicas, trigger.tolerance, most) };
}

/** Time without a decision does not count towards the hold after a start. */
function without(advice: Advice, problem: string): Advice {
  return { ...advice, problem, unsureSince: advice.unsureSince === undefined ? undefined : advice.time };
}

/** An HPA ignores a small rise, so this is the least that it acts on, if the limits allow that many. */
function pastTolerance(count: number, replicas: number, tolerance: number, most: number): number {
  const leastHeeded = Math.floor(replicas * (1 + tolerance) + 1e-9) + 1;
  return count > replicas && count < leastHeeded && leastHeeded <= most ? leastHeeded : count;
}

/** What to tell KEDA now. It takes the largest of its triggers, and on an error scales none of them down. */
export function answer(advice: Advice | undefined, mode: Mode, { isOnlyTrigger }: Trigger, now: number): Answer {
  if (mode === 'shadow' || mode === 'off') {
    if (isOnlyTrigger === undefined) return { problem: 'has not yet read its target' };
    return isOnlyTrigger ? { problem: `is in mode ${mode}, and no other trigger could take over` } : { count: 0 };
  }
  if (!advice) return { problem: 'has made no decision yet in this copy' };
  const { count, problem, time, intervalMs } = advice;
  if (mode === 'paused') return count === undefined ? { problem: 'was paused before it had a count' } : { count };
  if (Math.abs(now - time) > STALE_AFTER_INTERVALS * intervalMs) return { problem: 'has only a stale decision' };
  return problem === undefined ? { count: count! } : { problem };
}
