import { GRID_MS } from '../../forecast/horizons.js';
import type { Frame } from '../../frame/frame.js';
import type { PlanPoint } from '../../frame/plan.js';
import type { Claim } from './tenant.js';

const MOST_POINTS = 12;

/** Each workload's claim, by name, or nothing where it has made none yet. */
export type Claims = readonly (readonly [name: string, claim: Claim | undefined])[];

type NodesFor = (replicas: Readonly<Record<string, number>>) => number;

/**
 * Adds up the claims time by time, so that workloads which peak apart share nodes, and packs each sum. Each workload
 * also stands in the frame as a demand, counted in replicas, for the decision to explain itself by.
 */
export function planPool(
  claims: Claims,
  nodesFor: NodesFor,
  leadMs: number,
): Pick<Frame, 'demands' | 'forecasts' | 'plan'> {
  const known = claims.flatMap(([name, claim]) => (claim ? [{ name, claim }] : []));
  const horizonsMs = timesUpTo(leadMs);
  const outlooks = known.map(({ name, claim }) => ({
    name,
    ahead: horizonsMs.map((toMs, i) => claim.between(horizonsMs[i - 1] ?? 0, toMs)),
  }));
  const nodesAt = (i: number, which: 'order' | 'keep'): number =>
    nodesFor(Object.fromEntries(outlooks.map(({ name, ahead }) => [name, ahead[i]![which]])));

  const points = horizonsMs.map((aheadMs, i): PlanPoint => {
    const order = nodesAt(i, 'order');
    // Pods that are there already wait for a node however late it comes, so unlike a near forecast they order one.
    return { aheadMs, order, keep: Math.max(order, nodesAt(i, 'keep')), reason: i === 0 ? 'demand' : 'forecast' };
  });
  const demands = claims.map(([name, claim]) => {
    const missing = claim ? claim.doubt : 'it has not been read yet';
    return [
      name,
      { kind: 'concurrency', capacityPerReplica: 1, value: missing ? undefined : claim!.present, missing },
    ] as const;
  });
  const forecasts = outlooks.map(({ name, ahead }) => {
    const values = ahead.map(({ order }) => [order]);
    return [name, { predictor: 'plan', horizonsMs, quantiles: [0.5], values }] as const;
  });
  const complete = demands.every(([, { missing }]) => !missing);
  return {
    demands: Object.fromEntries(demands),
    forecasts: Object.fromEntries(forecasts),
    plan: { points, leadMs, complete, burst: known.some(({ claim }) => claim.burst) },
  };
}

function timesUpTo(leadMs: number): number[] {
  const spacingMs = Math.ceil(leadMs / MOST_POINTS / GRID_MS) * GRID_MS;
  const times = [];
  for (let aheadMs = leadMs; aheadMs > 0; aheadMs -= spacingMs) times.unshift(aheadMs);
  return [0, ...times];
}
