import type { LatencyLimits } from '../contracts/servers.js';
import type { CapacityLimit } from '../frame/learned-capacity.js';
import { isStreamed, type Mix } from './mix.js';
import { cacheTokensOf, type Room } from './room.js';
import { type StepCosts, workOf } from './step-fit.js';

// What the physics of continuous batching says of one replica. It weighs one mix of requests against another, and is
// the first guess at the limit. Where the limit really lies is left to the misses.

/** Whatever the objective, chance fills the rest of a replica's time. */
const MOST_LOAD = 0.85;
/** A limit that allows less than this is too close to what an idle replica takes for more replicas to be the cure. */
const LEAST_LOAD = 0.3;
/** Arrivals swing by the root of the batch, and have to stay this many swings below what a full batch gets through. */
const SWINGS = 1.4;
/** Prompts queue behind each other, and the unluckiest waits for about this many at half load. */
const PROMPTS_AHEAD = 6;
/** The slowest requests that count take about this many times the mean. */
const LONG_REQUEST = 2.5;
/** Shares of the limit for a token, and of what a full cache gets through, past which a little more fails every request. */
const [GAP_CLIFF, CACHE_CLIFF] = [0.87, 0.87];

export interface Replica {
  readonly costs: StepCosts;
  readonly room: Room;
}

/** The share of a replica that a request takes up, in milliseconds, by the limit that comes first. */
export function costOf(replica: Replica, mix: Mix, limits: LatencyLimits): { ms: number; limit: CapacityLimit } {
  const { costs, room } = replica;
  const { firstToken = Infinity, perToken = Infinity, latency = Infinity } = limits;
  const [workMs, promptMs] = [workOf(costs, mix), costs.promptTokenMs * mix.prompt];
  const withGap = (limitMs: number, tail: number): number =>
    costs.stepMs >= limitMs ? 0 : workMs / Math.max(LEAST_LOAD, 1 - (tail * costs.stepMs) / limitMs);
  const withBatch = (most: number): number => (1 + SWINGS / Math.sqrt(most)) / rateAt(replica, mix, most);

  const compute = Math.max(
    workMs / MOST_LOAD,
    promptMs * Math.min(1 / LEAST_LOAD, 1 + (PROMPTS_AHEAD * promptMs) / firstToken),
    // Others' prompts hold up an answer by chance, which a short one has no time to make up for.
    isStreamed(mix) ? withGap(perToken, 1.15 + 5 * Math.sqrt(promptMs / (mix.steps * perToken))) : 0,
    withGap((isStreamed(mix) ? latency - promptMs : Math.min(latency, firstToken)) / mix.steps, LONG_REQUEST),
  );
  const [cache, batch] = [withBatch(cacheTokensOf(room) / mix.context), withBatch(room.cap)];
  const ms = Math.max(compute, cache, batch);
  return { ms, limit: ms === compute ? 'compute' : ms === cache ? 'cache' : 'batch' };
}

/** The requests a millisecond at which the mean gap or the mean use of the cache is so high that most would miss. */
export function cliffOf(replica: Replica, mix: Mix, { perToken = Infinity }: LatencyLimits): number {
  if (!isStreamed(mix)) return Infinity;
  const load = 1 - replica.costs.stepMs / (GAP_CLIFF * perToken);
  const byGap = load > LEAST_LOAD ? load / workOf(replica.costs, mix) : Infinity;
  return Math.min(byGap, CACHE_CLIFF * rateAt(replica, mix, cacheTokensOf(replica.room) / mix.context));
}

/** The requests a millisecond below which a replica is mostly idle. */
export function leastRate(replica: Replica, mix: Mix): number {
  const { room } = replica;
  return LEAST_LOAD * rateAt(replica, mix, Math.min(room.cap, cacheTokensOf(room) / mix.context));
}

/** The requests a millisecond at which a replica runs this many at once. */
export function rateAt({ costs }: Replica, mix: Mix, batch: number): number {
  return 1 / (workOf(costs, mix) + (mix.steps * costs.stepMs) / batch);
}

/** The reverse. */
export function batchAt({ costs }: Replica, mix: Mix, rate: number): number {
  return (rate * mix.steps * costs.stepMs) / Math.max(0, 1 - rate * workOf(costs, mix));
}
