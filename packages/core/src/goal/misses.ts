import type { Capacity } from '../contracts/backend.js';
import type { Notice } from '../contracts/context.js';
import { type Decision, formatShare } from '../frame/decision.js';
import { type Strain, unserved } from '../frame/learned-capacity.js';
import { roundUp } from '../sizing/round-up.js';
import { DAY_MS } from '../time/duration.js';

const HALF_LIFE_MS = 2 * DAY_MS;
/** A record shorter than this has to be worse, as a few minutes say little of any share. */
const FULL_RECORD_MS = DAY_MS;
/** A goal that has been missed is met again at this share of it, so that the event does not come and go. */
const MET_AGAIN = 0.85;
const [SPIKES, INCURABLE] = ['spikes', 'incurable'];

const CAUSES: Readonly<Record<string, string>> = {
  [SPIKES]: 'in spikes that no affordable headroom would have served in time',
  [INCURABLE]: 'in requests that miss the objective at any load, which more replicas would not cure',
  idle: 'while the workload woke from zero. An event, or a minReplicas, would have had replicas ready',
  'not-ready': 'because replicas that were ordered were not ready within the lead',
  paused: 'while prescale was not scaling the workload',
};

/** What has gone unserved lately, and why. The sums fade with age. */
export interface Misses {
  readonly seenMs: number;
  readonly demand: number;
  readonly byCause: Readonly<Record<string, number>>;
  /** What last kept the count down, and for how much longer that shows. */
  readonly obstacle?: { readonly name: string; readonly leftMs: number };
  /** For how long replicas have been starting with none becoming ready. */
  readonly stalled?: { readonly ready: number; readonly forMs: number };
  /** Present while the goal is being missed. */
  readonly cause?: string;
}

export const NO_MISSES: Misses = { seenMs: 0, demand: 0, byCause: {} };

/** One tick of the fleet that serves. */
export interface Service {
  /** The demand in replicas at 100%, if it is known. */
  readonly need: number | undefined;
  /** Under an objective. What it says was missed is of this fleet. */
  readonly strain?: Strain;
  readonly capacity: Capacity;
  readonly decision: Decision;
  readonly isFollowed: boolean;
  readonly elapsedMs: number;
}

export function countMisses(before: Misses, service: Service, goal: number): Misses {
  const { need, strain, capacity, decision, elapsedMs } = service;
  const isStalled = capacity.ready < capacity.desired && capacity.ready === before.stalled?.ready;
  const stalled = { ready: capacity.ready, forMs: isStalled ? before.stalled.forMs + elapsedMs : 0 };
  const name = obstacleIn(service, stalled.forMs);
  const standing = before.obstacle && { ...before.obstacle, leftMs: before.obstacle.leftMs - elapsedMs };
  const obstacle = name ? { name, leftMs: decision.leadMs } : standing && standing.leftMs >= 0 ? standing : undefined;
  if (need === undefined) return { ...before, obstacle, stalled };

  const fade = 0.5 ** (elapsedMs / HALF_LIFE_MS);
  const byCause: Record<string, number> = {};
  for (const key in before.byCause) byCause[key] = fade * before.byCause[key]!;
  const blamed = obstacle?.name ?? SPIKES;
  const incurable = need * (strain?.incurable ?? 0);
  const missed =
    strain?.missed === undefined ? incurable + unserved(need, capacity.ready, strain) : need * strain.missed;
  // Signed, so that the chance of each tick evens out between the two.
  if (incurable > 0) byCause[INCURABLE] = (byCause[INCURABLE] ?? 0) + incurable * elapsedMs;
  if (strain || roundUp(need) > capacity.ready)
    byCause[blamed] = (byCause[blamed] ?? 0) + (missed - incurable) * elapsedMs;
  const seenMs = before.seenMs + elapsedMs;
  const misses = { seenMs, demand: fade * before.demand + need * elapsedMs, byCause, obstacle, stalled };
  const allowed = before.cause ? MET_AGAIN : Math.max(1, Math.sqrt(FULL_RECORD_MS / seenMs));
  if (!(missedShare(misses) > allowed * goal)) return misses;
  return { ...misses, cause: Object.keys(byCause).reduce((a, b) => (byCause[b]! > byCause[a]! ? b : a)) };
}

function obstacleIn({ capacity, decision, isFollowed }: Service, stalledMs: number): string | undefined {
  if (!isFollowed) return 'paused';
  if (capacity.shortfall || stalledMs > decision.leadMs) return 'not-ready';
  if (decision.desired < decision.wanted) return decision.limit;
  return capacity.desired === 0 ? 'idle' : undefined;
}

export function missedShare({ demand, byCause }: Misses): number {
  return Math.max(0, Object.values(byCause).reduce((sum, missed) => sum + missed, 0) / demand || 0);
}

export function announceMisses(before: Misses, after: Misses, goal: number): Notice[] {
  const { cause } = after;
  if (cause === before.cause) return [];
  const data = { goal, missed: missedShare(after), cause };
  const standing = `${formatShare(data.missed)} of demand has gone unserved lately, against a goal of ${formatShare(goal)}`;
  if (!cause) return [{ level: 'info', code: 'goal-met', message: `The goal is met again: ${standing}`, data }];
  return [{ level: 'warning', code: 'goal-missed', message: `${standing}, ${blameFor(cause)}`, data }];
}

/** The end of a sentence that says how much went unserved. */
export const blameFor = (cause: string): string =>
  `mostly ${CAUSES[cause] ?? `because the limit ${cause} kept the count down`}`;
