import { MOST_REPLICAS } from '../options/schema.js';
import { type FleetSetup, simulateCounts, type FleetRun } from './score.js';

/** The cheapest decisions that serve everything, made knowing the future: the bound that no scaler can beat. */
export function simulateOracle(setup: FleetSetup, { minReplicas = 1, maxReplicas = MOST_REPLICAS } = {}): FleetRun {
  const { values, stepMs } = setup.trace;
  const lead = Math.ceil(setup.leadMs / stepMs);
  const need = Float64Array.from(values, (value) => Math.ceil((value || 0) / setup.capacityPerReplica - 1e-9));
  const desired = Int32Array.from(need, (_, t) => {
    // The first decision is also the fleet that serves the first step.
    let most = t === 0 ? Math.max(minReplicas, need[0]!) : minReplicas;
    for (let ahead = t + 1; ahead <= t + lead && ahead < need.length; ahead++) most = Math.max(most, need[ahead]!);
    return Math.min(most, maxReplicas);
  });
  return simulateCounts(setup, desired);
}
