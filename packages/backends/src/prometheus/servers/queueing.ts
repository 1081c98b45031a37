import { countPods, type Shape } from '../count-once.js';
import type { ServerMetrics } from './server-metrics.js';
import type { Metric, Window } from './window.js';

/** A server that counts the requests which leave it, and shows those that it holds. */
interface Queueing {
  readonly running: Metric;
  readonly waiting: Metric;
  readonly finished: Metric;
  readonly aborted: Metric;
  /** Of the two gauges. */
  readonly shape?: Shape;
}

/** A queue stands once it holds a request, and this share of those that run. Fewer are only waiting for the next step. */
export const STANDING_SHARE = 0.1;

/** PromQL that has a series while a queue stands. It counts a pod as often as it is scraped, which is far cheaper. */
export const queuedBy = (running: string, waiting: string): string =>
  `sum(${waiting}) >= clamp_min(${STANDING_SHARE} * sum(${running}), 1)`;

/** What arrives either leaves or is still there, so arrivals are the departures plus the growth of the gauges. */
export function queueing(
  { running, waiting, finished, aborted, shape }: Queueing,
  { rate, change, level, total, seconds }: Window,
): Pick<ServerMetrics, 'heartbeat' | 'flow' | 'queued'> {
  // Some counters appear only with the first request. Beside a server that is busy, no counter is not the same as 0.
  const finishing = `(${total(rate(finished))} or sum(${level(running)}) == 0)`;
  const aborting = `(${total(rate(aborted))} or vector(0))`;
  const growth = total(`${change(running)} + ${change(waiting)}`, shape);
  return {
    heartbeat: change(running),
    flow: {
      arrived: `clamp_min(${finishing} + ${aborting} + ${growth} / ${seconds}, 0)`,
      finished: finishing,
      aborted: aborting,
      running: total(level(running), shape),
      waiting: total(level(waiting), shape),
      replicas: countPods(level(running)),
    },
    queued: queuedBy(level(running), level(waiting)),
  };
}
