import { Subject } from 'rxjs';
import { formatMetrics } from './metrics.js';
import { Tally } from './tally.js';

const demand = { observed: 1e21, forecast: 2, upper: 3, predictor: 'auto', error: { predictor: 1, lastValue: 2 } };
const learned = { requestsPerSecond: 4.2, limit: 'cache', likely: [3.9, 4.6], incurable: 0.001 };
const settings = { margin: -0.3, targetUtilization: 0.9, releaseAfterMs: 300_000, floor: 0 };
const goal = { share: 0.01, missed: 0.02, cause: 'spikes', settings };
const tiers = [{ name: 'spot', requested: 3, ready: 1, starting: 2, serves: 1, passedOver: false }];
const last = {
  time: 1e12,
  tookMs: 0,
  intervalMs: 60_000,
  burst: true,
  measuredLeadMs: 90_000,
  decision: { desired: 3, wanted: 5, limit: 'a "budget"', leadMs: 600_000, goal },
  capacity: { requested: 3, ready: 1, starting: 2, tiers },
  demands: { 'tokens\\s': demand, requests: { ...demand, learned } },
};
const side = { gpuHours: 2, missed: 1, cost: 5 };
const ledger = { active: { countedMs: 60_000, demand: 9, withPrescale: side, without: side } };

/** The text of `/metrics` for workloads that have a series of every metric. The reference is written from it. */
export function everyMetric(names: readonly string[]) {
  const controller = { frames$: new Subject(), events$: new Subject() };
  const tally = new Tally(controller);
  controller.events$.next({ workload: names[0], level: 'warning', code: 'shortfall' });
  const loops = names.map((name) => ({ name, kind: 'workload', mode: 'active', owned: true, last, ledger }));
  return formatMetrics(loops, tally, { loadedAt: 1e12, needsRestart: [] });
}
