import type { Capacity } from '../contracts/backend.js';
import { type Strain, unserved } from '../frame/learned-capacity.js';
import { DAY_MS, HOUR_MS } from '../time/duration.js';
import { FLOORS } from './rungs.js';

const HALF_LIFE_MS = 14 * DAY_MS;
const LATELY_MS = 3 * DAY_MS;
/** Misses that come within about this long of each other are one spike. */
const SPIKE_MS = 4 * HOUR_MS;
/** A spike counts in full up to this share of what a goal of 1% allows in the record, or in a week if that is longer. */
const SPIKE_OF_BUDGET = 0.2;
const SHORTEST_BUDGET_MS = 7 * DAY_MS;
/** Or up to this share of all the misses, so that spikes which recur are learned. */
const SPIKE_OF_MISSES = 0.1;

/** What the ladder's settings would have cost and missed: sums of replicas over milliseconds, which fade with age. */
export type Tally = {
  /** For each rung, with each floor. */
  readonly costs: Float64Array;
  readonly misses: Float64Array;
  timeMs: number;
  demand: number;
  /** What the settings that were followed have missed. */
  missed: number;
  /** The same in the last few hours, and in full. */
  spike: number;
  /** Under an objective: the demand of the last few days, and all of it that those settings missed. */
  lately?: { readonly demand: number; readonly missed: number };
};

export function createTally(rungs: number): Tally {
  const [costs, misses] = [new Float64Array(rungs * FLOORS.length), new Float64Array(rungs * FLOORS.length)];
  return { costs, misses, timeMs: 0, demand: 0, missed: 0, spike: 0 };
}

/** One tick, with the replicas that each fleet had during it. */
export interface Played {
  readonly need: number;
  /** The share of that need which is lost if it is not met. */
  readonly atStake: number;
  readonly strain?: Strain;
  readonly elapsedMs: number;
  readonly rungs: readonly Pick<Capacity, 'requested' | 'ready'>[];
  /** Rising. A floor only ever adds to a count, so it needs no fleet of its own. */
  readonly floors: readonly number[];
  /** What the settings that are followed had ready. */
  readonly ready: number;
}

export function score(tally: Tally, played: Played, goal: number): void {
  const { need, atStake, strain, elapsedMs, rungs, floors, ready } = played;
  const missed = atStake * unserved(need, ready, strain) * elapsedMs;
  tally.timeMs += elapsedMs;
  tally.demand += need * elapsedMs;
  tally.spike = Math.exp(-elapsedMs / SPIKE_MS) * tally.spike + missed;
  // The same for all rungs. Judged each by its own spikes, the one that missed most would be forgiven most.
  const weight = Math.min(1, fullWeightUpTo(tally, goal) / tally.spike || 1);
  tally.missed += weight * missed;
  if (strain) {
    const [kept, before = { demand: 0, missed: 0 }] = [Math.exp(-elapsedMs / LATELY_MS), tally.lately];
    tally.lately = { demand: kept * before.demand + need * elapsedMs, missed: kept * before.missed + missed };
  }

  const { costs, misses } = tally;
  const lossAt = (replicas: number): number => weight * atStake * unserved(need, replicas, strain) * elapsedMs;
  const floorLosses = floors.map(lossAt);
  for (let r = 0, i = 0; r < rungs.length; r++) {
    const { requested, ready } = rungs[r]!;
    const loss = lossAt(ready);
    for (let f = 0; f < floors.length; f++, i++) {
      const floor = floors[f]!;
      costs[i]! += (requested > floor ? requested : floor) * elapsedMs;
      misses[i]! += ready > floor ? loss : floorLosses[f]!;
    }
  }
}

function fullWeightUpTo({ timeMs, demand, missed, lately }: Tally, goal: number): number {
  // Under an objective a spike fails every request, and a week's allowance for it would rule a short record.
  const records = lately ? 1 : Math.max(1, SHORTEST_BUDGET_MS / timeMs);
  // A strict goal is all about rare events, so it overlooks less than its own budget would suggest.
  const budget = Math.sqrt(0.01 * goal) * demand * records;
  return Math.max(SPIKE_OF_BUDGET * budget, SPIKE_OF_MISSES * missed);
}

export function fade(tally: Tally, elapsedMs: number): void {
  const kept = 0.5 ** (elapsedMs / HALF_LIFE_MS);
  for (const sums of [tally.costs, tally.misses]) sums.forEach((sum, i) => (sums[i] = kept * sum));
  for (const key of ['timeMs', 'demand', 'missed'] as const) tally[key] *= kept;
}
