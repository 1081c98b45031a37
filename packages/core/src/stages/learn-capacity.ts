import { announce, type Said } from '../capacity/notices.js';
import { missedShare } from '../capacity/misses.js';
import { queueNeeds } from '../capacity/queue.js';
import { loadReports, readReport } from '../capacity/read-servers.js';
import { CapacityWatch, type SavedWatch } from '../capacity/watch.js';
import type { Capacity } from '../contracts/backend.js';
import type { MetricSource } from '../contracts/source.js';
import type { TierTerms } from '../contracts/tiers.js';
import type { Demand, Stage } from '../frame/frame.js';
import { wired } from '../frame/wiring.js';
import { historyStepMs } from '../history/recording.js';
import { checkOptions, optionError } from '../options/check-options.js';
import { requireServers } from '../options/demand-options.js';
import { limitsOf, type Objective, OBJECTIVE_GOAL, objectiveSchema } from '../options/objective-options.js';
import type { Schema } from '../options/schema.js';
import { resolveSizing, sizingSchema } from '../options/sizing-options.js';
import { MINUTE_MS } from '../time/duration.js';
import { effect } from './effect.js';
import { learnTiers, tiersToLearn } from './learn-tiers.js';
import { withState } from './stage.js';

/** Whose capacity to learn, from what, and for which service. */
export interface LearnCapacityOptions {
  /** The latency that a request is owed. */
  objective: Objective;
  /** A source with `readServers`, such as the demand's own. */
  servers: MetricSource;
  /** The share of requests that may miss the objective. Give `size` the same. Default `1%`. */
  goal?: string;
  /** The name of the demand, if `observe` has several. Default `demand`. */
  name?: string;
  /** The backend's `tiers.terms`, if it has any. Those with `servers` are each learned on their own. */
  tiers?: readonly TierTerms[];
}

const schema: Schema = {
  type: 'object',
  additionalProperties: false,
  required: ['objective', 'servers'],
  properties: {
    objective: objectiveSchema,
    servers: { description: 'a source with readServers' },
    goal: sizingSchema.properties.goal,
    name: { type: 'string' },
    tiers: { type: 'array' },
  },
};

const DRAIN_MS = 10 * MINUTE_MS;
/** A queue that this many times the learned need does not clear is no matter of capacity, as when a server hangs. */
const MOST_FOR_QUEUE = 4;

/**
 * Learns from the servers' reports what one replica serves within an objective, first from their history. It sets the
 * demand's `capacityPerReplica`, and turns its requests into work, so that large requests count for more.
 *
 * It goes after `observe`, which needs the `objective` too. To replace it, write a stage that sets the demand's
 * `capacityPerReplica`: `observe` leaves that at `Infinity`, which holds the count.
 *
 * - It holds the count for the first four minutes of reports, and stops about an eighth short of a full cache or the
 *   limit for a token. Misses of three days ago count half. Cached prompt tokens cost no compute.
 * - A sudden fall in what a request costs may be a burst of fast errors. It releases nothing for 20 minutes, and is
 *   followed in full after 45. A report of twice the possible load, with no queue, is left out for ten minutes.
 * - A queue orders at most three times the ready replicas, and four times the learned need, as more would not mend a
 *   server that hangs.
 * - Misses are incurable if they stay with a third more replicas, or at 70% idle. The other requests get the rest of
 *   the goal, and at least half.
 * - Demand that passes the past week's peak by over 30% gets up to half as much room again.
 */
export function learnCapacity(options: LearnCapacityOptions): Stage {
  checkOptions(schema, options);
  const { servers, name = 'demand' } = options;
  requireServers(['servers'], servers);
  const [limits, goal] = [limitsOf(options.objective), resolveSizing({ goal: options.goal ?? OBJECTIVE_GOAL }).goal!];
  const [terms, key] = [{ id: servers.id ?? '', limits, goal }, `capacity/${name}`];
  const tiers = tiersToLearn(options.tiers ?? []);

  const operator = effect(async (frame, calls) => {
    const requests = frame.demands[name];
    if (requests?.kind !== 'arrivals') throw optionError(['name'], 'must name a demand of arrivals that observe reads');
    const stepMs = historyStepMs(frame.intervalMs);
    const watch = frame.memory.open(key, (saved) => new CapacityWatch(terms, stepMs, saved as SavedWatch | undefined));
    const { answer, error } = await readReport(name, servers, limits, frame, calls);
    const failure = error ?? (await loadReports(name, servers, limits, watch, frame, calls));

    // The servers count each replica as one, whatever its tier.
    const ready = frame.capacity?.tiers?.reduce((sum, tier) => sum + tier.ready, 0) ?? frame.capacity?.ready ?? 0;
    const report = 'missing' in answer ? undefined : watch.learn(answer, answer.replicas ?? ready);
    const size = watch.sizeAt(Math.min(frame.now, requests.time ?? frame.now));
    const { frame: next, estimate } =
      tiers.length > 0
        ? await learnTiers(tiers, { limits, goal, size }, frame, calls)
        : { frame, estimate: watch.learner.estimate };
    const { capacity = Infinity, learned, strain } = estimate ?? {};
    const value = requests.value === undefined ? undefined : requests.value * size;
    const queued = report?.replicas ? queueNeeds(report, limits, DRAIN_MS) : undefined;
    const most = learned ? MOST_FOR_QUEUE * Math.max(1, (report?.arrived ?? 0) / learned.requestsPerSecond) : Infinity;
    const history = requests.history && watch.sizes.weigh(requests.history);
    const seen = { usualPeak: history && watch.usualPeak(history), missed: report && missedShare(report, limits) };
    const demand: Demand = {
      ...requests,
      value,
      offered: requests.offered && requests.offered * size,
      history,
      capacityPerReplica: capacity,
      learned,
      strain: strain && { ...strain, ...seen },
      queueNeeds: queued && Math.min(queued * meanWeight(frame.capacity), most),
    };

    const missing = 'missing' in answer && ready > 0 && !error ? answer.missing : undefined;
    const findings = { demand: name, limits, goal, report, missing, learned, queueNeeds: demand.queueNeeds };
    const { said, notices } = announce((!frame.resumed && (frame.state[`prescale/${key}`] as Said)) || {}, findings);
    for (const notice of notices) frame.runtime.emit(notice);
    const errors = failure ? [...next.errors, failure] : next.errors;
    return withState({ ...next, errors, demands: { ...frame.demands, [name]: demand } }, `prescale/${key}`, said);
  });
  return wired({ name: 'learnCapacity', slot: { key: `prescale/${key}`, startsEmpty: false } }, operator);
}

/** How many of the workload's replicas one that is running counts for. */
function meanWeight(capacity: Capacity | undefined): number {
  const { tiers = [] } = capacity ?? {};
  const running = tiers.reduce((sum, { ready }) => sum + ready, 0);
  return tiers.reduce((sum, { ready, serves }) => sum + ready * serves, 0) / running || 1;
}
