import type { Tiers } from '../contracts/tiers.js';
import type { Frame } from '../frame/frame.js';
import { type Strain, unserved } from '../frame/learned-capacity.js';
import type { Account, AccountSide, Ledger } from '../frame/ledger.js';
import { busiest, plausibleNeed, showsMisses } from '../goal/round.js';
import { HOUR_MS, SECOND_MS } from '../time/duration.js';
import type { Held } from './other-fleet.js';

/** What an account needs to know of its workload. */
export interface Terms {
  readonly gpusPerReplica: number;
  readonly maxReplicas: number;
  readonly tiers?: Tiers;
}

/** One stretch, for both fleets. */
export interface Entry {
  readonly mode: 'shadow' | 'active';
  readonly lengthMs: number;
  readonly real: Held;
  readonly other: Held;
}

export function missesOf({ demands }: Frame): Ledger['misses'] {
  const all = Object.values(demands);
  return all.some(({ objective }) => objective) ? 'objective' : all.some(showsMisses) ? 'unserved' : 'unknown';
}

export function openAccount(since: number, misses: Ledger['misses'], isPriced: boolean): Account {
  const none = misses === 'unknown' ? undefined : 0;
  const side = { gpuHours: 0, missed: none, ...(isPriced && { cost: 0 }) };
  return { since, countedMs: 0, demand: none, withPrescale: side, without: side };
}

/** The account with one more stretch in it. The frame is the one at its end, and its demand must be known. */
export function enter(account: Account, { mode, lengthMs, real, other }: Entry, frame: Frame, terms: Terms): Account {
  const need = plausibleNeed(frame, terms.maxReplicas) ?? 0;
  const { strain } = busiest(frame.demands) ?? {};
  // The excess is fitted to the real fleet. Prescale's own, from running near the limit, is not held against a baseline.
  const excess = (mode === 'shadow' && strain?.excess) || 1;
  const perReplica = Object.values(frame.demands).find(({ learned }) => learned)?.learned?.requestsPerSecond ?? 1;
  const demand = (need * perReplica * lengthMs) / SECOND_MS;

  function add({ gpuHours, missed, cost }: AccountSide, { billed, ready, hourlyCost = 0 }: Held): AccountSide {
    // As many replicas miss as many requests, so a model's error never tells two equal fleets apart.
    const share = (ready === real.ready ? strain?.missed : undefined) ?? expectedShare(need, ready, strain, excess);
    return {
      gpuHours: gpuHours + (billed * terms.gpusPerReplica * lengthMs) / HOUR_MS,
      missed: missed === undefined ? undefined : missed + share * demand,
      ...(cost !== undefined && { cost: cost + (hourlyCost * lengthMs) / HOUR_MS }),
    };
  }
  return {
    since: account.since,
    countedMs: account.countedMs + lengthMs,
    demand: account.demand === undefined ? undefined : account.demand + demand,
    withPrescale: add(account.withPrescale, mode === 'active' ? real : other),
    without: add(account.without, mode === 'active' ? other : real),
  };
}

function expectedShare(need: number, ready: number, strain: Strain | undefined, excess: number): number {
  const short = need && unserved(need, ready, strain) / need;
  return strain ? Math.min(1, strain.incurable + excess * short) : short;
}
