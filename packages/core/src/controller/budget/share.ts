import { type BudgetClaim, EPSILON, gpusIn, type Share } from './claim.js';
import { fillInProportion, teamsOf } from './proportion.js';

/** How a budget is divided. */
export interface BudgetShares {
  /** Replicas, in the order of the claims. */
  readonly replicas: readonly number[];
  /** The GPUs that are left over. */
  readonly spare: number;
}

const HALVINGS = 30;

/** The whole replicas that fit in so many GPUs. */
export const replicasIn = (gpus: number, gpusPerReplica: number): number =>
  Math.max(0, Math.floor(gpus / gpusPerReplica + EPSILON));

/**
 * Divides `gpus` between claims: first the minimums, then what is wanted, then what is merely held. Each goes by
 * priority. Within one priority all get equal GPUs, and what one does not need goes to the others. Those on one
 * demand then pool what they got, and divide it in proportion to what they want.
 */
export function shareBudget(gpus: number, claims: readonly BudgetClaim[]): BudgetShares {
  const shares = claims.map((claim): Share => ({ claim, replicas: 0 }));
  const everything = claims.map(({ least, wanted, held }) => Math.max(least, wanted, held));
  const unclaimed = claims.reduce((left, { gpusPerReplica }, i) => left - everything[i]! * gpusPerReplica, gpus);
  if (unclaimed >= 0) return { replicas: everything, spare: unclaimed };

  const priorities = [...new Set(claims.map(({ priority }) => priority))].sort((a, b) => b - a);
  const tiers = priorities.map((priority) => shares.filter(({ claim }) => claim.priority === priority));
  let spare = gpus;
  for (const tier of tiers) spare = fill(tier, 'least', spare);
  for (const tier of tiers) spare = fillWanted(tier, spare);
  for (const tier of tiers) spare = fill(tier, 'held', spare);
  return { replicas: shares.map(({ replicas }) => replicas), spare };
}

function fillWanted(tier: readonly Share[], gpus: number): number {
  const minimums = new Map(tier.map((share) => [share, share.replicas]));
  let spare = fill(tier, 'wanted', gpus);
  const teams = teamsOf(tier);
  for (const team of teams) {
    const pooled = gpusIn(team);
    for (const share of team) share.replicas = minimums.get(share)!;
    spare += fillInProportion(team, pooled - gpusIn(team));
  }
  // Replicas of unlike sizes may leave GPUs over that another can use.
  return teams.length > 0 ? fill(tier, 'wanted', spare) : spare;
}

/** Raises the shares towards their goals, the lowest first, and returns the GPUs that are left. */
function fill(tier: readonly Share[], goal: 'least' | 'wanted' | 'held', gpus: number): number {
  const shares = tier.filter(({ claim, replicas }) => claim[goal] > replicas);
  const at = ({ claim, replicas }: Share, level: number): number =>
    Math.max(replicas, Math.min(claim[goal], replicasIn(level, claim.gpusPerReplica)));
  const costOf = (level: number): number =>
    shares.reduce((sum, share) => sum + (at(share, level) - share.replicas) * share.claim.gpusPerReplica, 0);

  let [low, high] = [0, shares.reduce((most, share) => Math.max(most, gpusOf(share)), 0) + gpus + 1];
  if (costOf(high) <= gpus + EPSILON) low = high;
  for (let i = 0; i < HALVINGS && low < high; i++) {
    const level = (low + high) / 2;
    if (costOf(level) <= gpus + EPSILON) low = level;
    else high = level;
  }
  let spare = gpus - costOf(low);
  for (const share of shares) share.replicas = at(share, low);

  // What does not go round stays with those who hold it, so that an odd GPU does not change hands on every tick.
  const holds = (share: Share): number => {
    const { demand } = share.claim;
    const team = demand === undefined ? [share] : tier.filter(({ claim }) => claim.demand === demand);
    return Number(gpusIn(team, ({ claim }) => claim.held) > gpusIn(team) + EPSILON);
  };
  const fits = ({ claim, replicas }: Share): boolean =>
    replicas < claim[goal] && claim.gpusPerReplica <= spare + EPSILON;
  for (let short = shares.filter(fits); short.length > 0; short = short.filter(fits)) {
    for (const share of short.sort((a, b) => gpusOf(a) - gpusOf(b) || holds(b) - holds(a))) {
      if (!fits(share)) continue;
      share.replicas++;
      spare -= share.claim.gpusPerReplica;
    }
  }
  return Math.max(0, spare);
}

const gpusOf = ({ claim, replicas }: Share): number => replicas * claim.gpusPerReplica;
