import type { LatencyLimits } from '../../contracts/servers.js';
import { formatShare } from '../../frame/decision.js';
import type { Breach } from './breaches.js';
import { indexAt, type Judge, type Played, type Step } from './step.js';
import { servedPercentOf, unservedAt } from './totals.js';

/** A play whose steps have the share that missed these limits, or by default the objective. */
export function judgedBy(played: Played, judge: Judge, limits?: LatencyLimits): Played {
  const shares = judge.missedOf(limits);
  const steps = played.steps.map((step, i) =>
    step.demand === undefined ? step : { ...step, missed: step.demand > 0 ? shares[i]! : 0 },
  );
  return { ...played, steps, judge };
}

/** If too many of the `chosen` steps' requests missed: the step at which their worst stretch began. */
export function lateness(played: Played, chosen: readonly Step[], percent: number): Breach | undefined {
  const steps = chosen.map(({ time }) => played.steps[indexAt(played, time)]!);
  const met = servedPercentOf(played, steps);
  if (met >= percent - 1e-9) return undefined;

  let [worst, stretch] = [{ first: steps[0]!, missed: 0 }, undefined as { first: Step; missed: number } | undefined];
  for (const step of steps) {
    const isLate = (step.missed ?? 0) > 1 - percent / 100;
    stretch = isLate
      ? { first: stretch?.first ?? step, missed: (stretch?.missed ?? 0) + unservedAt(played, step) }
      : undefined;
    if (stretch && stretch.missed > worst.missed) worst = stretch;
  }
  const found = `${formatShare(worst.first.missed!)} missed, as the worst stretch began`;
  return { step: worst.first, found: `${found}. In all, ${Math.floor(met * 100) / 100}% were in time` };
}
