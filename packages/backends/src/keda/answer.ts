import type { Mode } from '@prescale/core';
import type { Advice } from './advice.js';
import { errorHolds, hasFailedLately, type Successor } from './scaled-object.js';
import type { View } from './trigger.js';

/** What KEDA is told of a trigger. */
export interface Metric {
  /** Without one the HPA holds, as on an error, and yet KEDA counts no failure. */
  readonly count?: number;
  /** KEDA goes to zero, past the HPA, once no trigger has been active for its cooldown. */
  readonly isActive: boolean;
}

/** A metric, or why there is none. */
export type Answer = Metric | { readonly problem: string };

const STALE_AFTER_INTERVALS = 3;

const counted = (count: number): Metric => ({ count, isActive: count > 0 });

export const standsAside = (mode: Mode | undefined): boolean => mode === 'shadow' || mode === 'off';

/** The answer in mode `active`. */
export function decided(advice: Advice | undefined, now: number): Answer {
  if (!advice) return { problem: 'has made no decision yet in this copy' };
  const { count, problem, time, intervalMs } = advice;
  if (Math.abs(now - time) > STALE_AFTER_INTERVALS * intervalMs) return { problem: 'has only a stale decision' };
  return problem === undefined ? counted(count!) : { problem };
}

/** The answer in modes `shadow` and `off`, with which KEDA does what it would do without this trigger. */
export function handedBack(successor: Successor, view: View | undefined): Answer {
  if (!successor || !view?.object) return { problem: 'stands aside, and no other trigger is known to take over' };
  // While a trigger fails, KEDA does not note that the others are active, so its cooldown may have run out unseen.
  const restartsCooldown = view.running > 0 && hasFailedLately(view.object);
  return { count: 0, isActive: successor === 'resources' || restartsCooldown };
}

/** The answer in mode `paused`: the last count, and no less than runs unless another trigger answers for that. */
export function paused(advice: Advice | undefined, successor: Successor, view: View | undefined): Answer {
  if (advice?.count === undefined) return { problem: 'was paused before it had a count' };
  const running = view?.running ?? 0;
  if (!successor) return counted(Math.max(advice.count, running));
  return { count: advice.count, isActive: advice.count > 0 || (successor === 'resources' && running > 0) };
}

/** An error makes KEDA hold only if its fallback allows. Where that is not certain, a metric holds in its place. */
export function withoutFall(answer: Answer, advice: Advice | undefined, view: View | undefined): Answer {
  if (!('problem' in answer)) return answer;
  if (!view) return advice?.hasDemand ? { isActive: true } : answer;
  // The view may be older than the last count.
  const running = Math.max(view.running, advice?.count ?? 0);
  return running === 0 || (view.object && errorHolds(view.object, running)) ? answer : counted(running);
}
