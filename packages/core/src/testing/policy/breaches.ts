// Each check as a pure search for the step that breaks it.
import { PrescaleError } from '../../errors.js';
import { formatAmount } from '../../frame/decision.js';
import { roundUp } from '../../sizing/round-up.js';
import { formatDuration } from '../../time/duration.js';
import type { Played, Step } from './step.js';
import { nameOf } from './times.js';
import { billedIn, gpuHoursOf, servedPercentOf, unservedAt } from './totals.js';

export interface Breach {
  readonly step: Step;
  /** What was so at that step. */
  readonly found: string;
}

export function firstBreach(steps: readonly Step[], test: (step: Step) => string | false): Breach | undefined {
  for (const step of steps) {
    const found = test(step);
    if (found) return { step, found };
  }
  return undefined;
}

export const replicas = (count: number): string => `${count} replica${count === 1 ? '' : 's'}`;

export function tooFewReady(played: Played, { time, demand, ready }: Step): string | false {
  if (demand === undefined) {
    const problem = `${nameOf(time, played)} is in a gap, so say how many are to be ready: { replicas }`;
    throw new PrescaleError('invalid-options', problem);
  }
  const needed = roundUp(demand / played.capacityAt(time));
  return ready < needed && `it had ${replicas(ready)} ready, and a demand of ${formatAmount(demand)} needs ${needed}`;
}

/** An increase that comes less than `withinMs` after a decrease, once `allowed` of them have been let pass. */
export function flap(played: Played, steps: readonly Step[], withinMs: number, allowed: number): Breach | undefined {
  const judged = new Set(steps);
  let [fellAt, flaps] = [-Infinity, 0];
  let before = played.steps[0]![played.steps[0]!.tiers ? 'requested' : 'billed'];
  return firstBreach(played.steps, (step) => {
    const [change, sinceMs] = [step.requested - before, step.time - fellAt];
    before = step.requested;
    if (change !== 0) fellAt = change < 0 ? step.time : -Infinity;
    if (change <= 0 || sinceMs >= withinMs || !judged.has(step) || ++flaps <= allowed) return false;
    const again = `it ordered ${replicas(change)} only ${formatDuration(sinceMs)} after releasing some`;
    return allowed === 0 ? again : `${again}, which was flap number ${flaps}`;
  });
}

/** The step at which the budget runs out. */
export function overspend(played: Played, steps: readonly Step[], hours: number): Breach | undefined {
  const total = Number(gpuHoursOf(played, billedIn(steps)).toFixed(2));
  let billed = 0;
  return firstBreach(
    steps,
    (step) => gpuHoursOf(played, (billed += step.billed)) > hours && `they ran out, and it used ${total} in all`,
  );
}

/** The step that was worst served, if the whole falls short. */
export function poorService(played: Played, steps: readonly Step[], percent: number): Breach | undefined {
  const served = servedPercentOf(played, steps);
  if (served >= percent - 1e-9) return undefined;
  const step = steps.reduce((worst, next) => (unservedAt(played, next) > unservedAt(played, worst) ? next : worst));
  const dropped = `${formatAmount(unservedAt(played, step))} of ${formatAmount(step.demand!)}`;
  return { step, found: `it dropped ${dropped}, and in all it served ${Math.floor(served * 100) / 100}%` };
}
