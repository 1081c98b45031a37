import { MOST_REPLICAS } from '../options/schema.js';
import { roundUp } from '../sizing/round-up.js';
import { HPA_SYNC_MS, HpaController, type HpaSpec } from './hpa-controller.js';
import { type Job, replay, type Run } from './score.js';

/**
 * Runs a Kubernetes HPA on a trace. It sees the true demand at once, and syncs every 15 s. All the syncs of a step
 * count as made at its start, which can only flatter it.
 */
export function simulateHpa(job: Job, spec: HpaSpec): Run {
  const { values, stepMs } = job.trace;
  const controller = new HpaController(spec);
  const { averageValue, minReplicas = 1, maxReplicas = MOST_REPLICAS } = spec;
  let current = Math.min(maxReplicas, Math.max(minReplicas, roundUp((values[0] || 0) / averageValue)));
  let syncAt = 0;
  const desired = Int32Array.from(values, (total, t) => {
    for (; syncAt < (t + 1) * stepMs; syncAt += HPA_SYNC_MS) current = controller.sync(syncAt, current, total);
    return current;
  });
  return replay(job, desired);
}
