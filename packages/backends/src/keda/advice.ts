import type { Frame } from '@prescale/core';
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
  /** Whether a demand was above 0 when it was last known. */
  readonly hasDemand: boolean;
}

const RATE_LIMITS: readonly unknown[] = ['scaleUpPerMinute', 'burstScaleUpPerMinute'];

/** The advice after one more tick. */
export function advise(before: Advice | undefined, frame: Frame, trigger: Trigger, sizing: Sizing): Advice {
  const { now: time, intervalMs, decision, capacity, outcome, plan } = frame;
  const unsureSince = before || trigger.seesTarget ? before?.unsureSince : time;
  const values = Object.values(frame.demands).map(({ value }) => value);
  const hasDemand = values.some((value) => (value === undefined ? before?.hasDemand : value > 0));
  const tick = { time, intervalMs, hasDemand };
  const held = { ...tick, count: before?.count, unsureSince };
  const mode = frame.runtime.mode();

  if (mode === 'shadow' || mode === 'off') return { ...tick, problem: 'has made no decision yet' };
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
  return { ...tick, count: pastTolerance(decision.desired, replicas, trigger.tolerance, most) };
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
