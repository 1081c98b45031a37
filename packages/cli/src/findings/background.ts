import type { Contender } from '../compare/compare.js';
import { cheapestFor, frontier, replicasFor } from '../compare/curve.js';
import { OURS } from '../compare/ours.js';
import { type Aim, meets } from './choose.js';
import type { LatencyEffect } from './closed-loop.js';
import type { Advice, Curve, Result } from './findings.js';
import type { Span } from './period.js';
import { AT_HAND } from './plain.js';
import { type Comparison, type Entry, HOURS_A_MONTH, type Tariff } from './runs.js';

/** Each scaler that the verdict is not about, at its cheapest setting that leaves at most `unserved`. Cheapest first. */
export function otherEntries(contenders: readonly Contender[], unserved: number): Entry[] {
  return contenders
    .filter(({ id, trials }) => !(id in OURS) && !AT_HAND.includes(id) && trials.length > 0)
    .map(({ id, name, trials }) => ({ id, name, ...cheapestFor(trials, unserved, (trial) => trial) }))
    .sort((a, b) => +(a.unserved > unserved) - +(b.unserved > unserved) || a.replicas - b.replicas);
}

export function curvesOf(
  contenders: readonly Contender[],
  services: Record<keyof Curve['replicasAt'], number>,
): Curve[] {
  return contenders.map(({ id, name, note, trials }) => {
    const points = frontier(trials, (trial) => trial);
    const at = (unserved: number): number | null => replicasFor(points, unserved) ?? null;
    const replicasAt = { goal: at(services.goal), prescale: at(services.prescale), floor: at(services.floor) };
    return { id, name, note, points, replicasAt };
  });
}

export function adviceOf(
  { today, ours }: Comparison,
  aim: Aim,
  { from, to }: Span,
  { gpusPerReplica, price }: Tariff,
  latency: LatencyEffect | undefined,
): Advice {
  function resultOf({ replicas, unserved, hourlyCost }: Entry): Result {
    const gpuHoursPerMonth = replicas * gpusPerReplica * HOURS_A_MONTH;
    const costPerMonth = hourlyCost === undefined ? price && price * gpuHoursPerMonth : hourlyCost * HOURS_A_MONTH;
    return { replicas, unserved, gpuHoursPerMonth, costPerMonth };
  }
  return {
    ...{ goal: { unserved: aim.unserved, replicas: aim.replicas }, settings: ours.settings! },
    met: meets(ours, aim) && ours.unserved <= aim.unserved,
    ...{ chosenOn: { from, to }, judgedOn: { from, to }, earlier: resultOf(ours), later: resultOf(ours) },
    ...{ today: resultOf(today), latency },
  };
}
