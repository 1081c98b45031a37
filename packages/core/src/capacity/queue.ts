import type { LatencyLimits } from '../contracts/servers.js';
import { SECOND_MS } from '../time/duration.js';
import { isQueueing, MOST_OVERLOAD, type Watched } from './replica-fit.js';

/** Replicas that only just keep up never get rid of a queue. */
const FULL = 0.9;

/** While a queue stands, the replicas that would keep up with the arrivals and clear it in `drainMs`. It needs no model. */
export function queueNeeds(report: Watched, limits: LatencyLimits, drainMs: number): number | undefined {
  if (!isQueueing(report, limits)) return undefined;
  const { arrived, finished, waiting = 0, replicas } = report;
  return replicas * Math.min(MOST_OVERLOAD, (arrived + waiting / (drainMs / SECOND_MS)) / (FULL * finished));
}
