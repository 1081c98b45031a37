import type { ServerReport } from '../contracts/servers.js';
import { fitReplica, minutesOf, type ReplicaFit, replicaOf } from './replica-fit.js';
import { cacheTokensOf } from './room.js';
import type { StepCosts } from './step-fit.js';

/** The learner's own formula after these reports. A limit that never showed is `Infinity`. */
export function fitEngine(
  reports: readonly ServerReport[],
): (StepCosts & { batch: number; cacheTokens: number }) | undefined {
  let fit: ReplicaFit | undefined;
  for (const [i, report] of reports.entries()) {
    const { replicas = 0, time } = report;
    if (replicas > 0)
      fit = fitReplica(fit, { ...report, replicas, minutes: minutesOf(time, reports[i - 1]?.time) }, {});
  }
  return fit && { ...replicaOf(fit).costs, batch: fit.room.cap, cacheTokens: cacheTokensOf(fit.room) };
}
