/**
 * What ends a replica's capacity first.
 *
 * - `compute`: its steps grow too slow, or prompts wait too long behind each other.
 * - `cache`: the KV cache fills.
 * - `batch`: the server runs no more requests at once.
 * - `untried`: no higher load has been tried yet.
 */
export type CapacityLimit = 'compute' | 'cache' | 'batch' | 'untried';

/** What has been learned of one replica under an objective. */
export interface LearnedCapacity {
  /** The requests a second that it serves within the objective, for the present mix of requests. */
  readonly requestsPerSecond: number;
  /** What keeps that from being higher. */
  readonly limit: CapacityLimit;
  /** The true figure is within this range, nine times in ten. */
  readonly likely: readonly [low: number, high: number];
  /** The share of requests that miss the objective at any load, so that more replicas would not cure them. */
  readonly incurable: number;
}

/** How a demand's requests fare under an objective. */
export interface Strain {
  /** The share that misses because of the load when replicas are at their capacity. */
  readonly atCapacity: number;
  /** The odds of that grow as this power of the load. */
  readonly steepness: number;
  /** The share that misses at any load. */
  readonly incurable: number;
  /** @internal How long a request runs, in milliseconds. A rise of the load that is shorter is not felt in full. Default 0. */
  readonly requestMs?: number;
  /** @internal How many times more requests have really missed lately than those figures give. Default 1. */
  readonly excess?: number;
  /** @internal The highest level that the demand has held in the past week, but for the last hours. Default: not known. */
  readonly usualPeak?: number;
  /** @internal The share that was seen to miss at this tick, if any report showed it. */
  readonly missed?: number;
}

/** How much of a need goes unserved for want of replicas. Under an objective, a little too few fail every request. */
export function unserved(need: number, ready: number, strain: Strain | undefined): number {
  if (!strain || need === 0) return Math.max(0, need - ready);
  return need / (1 + (1 / strain.atCapacity - 1) * (ready / need) ** strain.steepness);
}

/** What is left of a goal for the misses that replicas can cure. The others are not made up for past half of it. */
export const curableGoal = (goal: number, strain: Strain | undefined): number =>
  Math.max(goal / 2, goal - (strain?.incurable ?? 0)) / (strain?.excess ?? 1);
