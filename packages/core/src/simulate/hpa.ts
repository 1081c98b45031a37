import { HPA_SYNC_MS, HpaController, type HpaSpec } from '../hpa/hpa-controller.js';
import { nextFloor } from '../hpa/step-down.js';
import { MOST_REPLICAS } from '../options/schema.js';
import { roundUp } from '../sizing/round-up.js';
import { type FleetSetup, simulateCounts, type FleetRun } from './score.js';
import type { Trace } from './trace.js';

/**
 * Runs a Kubernetes HPA on a trace. It sees the true demand at once, and syncs every 15 s. All the syncs of a step
 * count as made at its start, which can only flatter it. `floors` are prescale's counts, to raise its minimum by.
 */
export function simulateHpa(setup: FleetSetup, spec: HpaSpec, floors?: Int32Array): FleetRun {
  return simulateCounts(setup, hpaCounts(setup.trace, spec, floors));
}

/** The counts of `simulateHpa`, without their score. */
export function hpaCounts({ values, stepMs }: Trace, spec: HpaSpec, floors?: Int32Array): Int32Array {
  const { averageValue, minReplicas = 1, maxReplicas = MOST_REPLICAS } = spec;
  const next = steppedHpa(spec, stepMs);
  const desired = new Int32Array(values.length);
  let current = Math.min(maxReplicas, Math.max(minReplicas, roundUp((values[0] || 0) / averageValue)));
  for (let t = 0; t < values.length; t++) desired[t] = current = next(current, values[t]!, floors?.[t]);
  return desired;
}

/** An HPA, a step at a time: the count that follows `current`, given the metric's total and any count of prescale's. */
export function steppedHpa(spec: HpaSpec, stepMs: number): (current: number, total: number, ours?: number) => number {
  const controller = new HpaController(spec);
  const { minReplicas = 1, maxReplicas = MOST_REPLICAS } = spec;
  let [syncAt, endsAt, floor] = [0, 0, minReplicas];
  return (current, total, ours) => {
    let count = current;
    if (ours !== undefined) {
      floor = Math.min(maxReplicas, Math.max(minReplicas, nextFloor(floor, ours)));
      // The backend raises the target together with the floor.
      count = Math.max(count, floor);
    }
    for (endsAt += stepMs; syncAt < endsAt; syncAt += HPA_SYNC_MS) count = controller.sync(syncAt, count, total, floor);
    return count;
  };
}
