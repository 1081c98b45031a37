import { DAY_MS } from '@prescale/core';
import { accountsOf, missedShare, type Shown, type Standing } from './standing.js';

/**
 * - `helps`: it is better in cost or service and no worse in the other, or it meets a goal that is otherwise missed.
 * - `buys`, `skimps`: it misses less for more, or more for less.
 * - `saves`, `spends`: only the cost is known.
 * - `early`, `unsure`: there is too little time, or the baseline is a guess.
 * - `idle`, `blind`: nothing is being counted, because of the mode or because the last tick could not see enough.
 */
export type Finding =
  'helps' | 'buys' | 'skimps' | 'even' | 'hurts' | 'saves' | 'spends' | 'early' | 'unsure' | 'idle' | 'blind';

/** Demand follows the day, so any less says more of the hour than of the scaler. */
const ENOUGH_MS = DAY_MS;
/** The paper fleet is no more exact than these. */
const [SAME_COST, SAME_MISSES, FEW_MISSES] = [0.02, 0.15, 0.0005];

/** What the account of the mode in force says of a workload. */
export function judge(standing: Standing): Finding {
  const { mode, ledger, decision, demands } = standing;
  const [account] = accountsOf(standing);
  if (mode === 'paused' || mode === 'off') return 'idle';
  if (demands && (!decision || !ledger || Object.values(demands).some(({ missing }) => missing))) return 'blind';
  if (!ledger || account?.mode !== mode || account.countedMs < ENOUGH_MS) return 'early';
  const { baseline } = ledger;
  if (mode === 'active' && baseline.kind === 'autoscaler' && baseline.source === 'assumed') return 'unsure';

  const cost = costOf(account);
  const [ours, theirs] = [missedShare(account.withPrescale, account), missedShare(account.without, account)];
  if (ours === undefined || theirs === undefined) return cost < 0 ? 'saves' : cost > 0 ? 'spends' : 'even';
  // Within a goal, to miss less is worth nothing, and to miss more costs nothing.
  const goal = decision?.goal?.share ?? 0;
  const isSame = Math.max(ours, theirs) <= goal || Math.abs(ours - theirs) < Math.max(FEW_MISSES, SAME_MISSES * theirs);
  if (isSame) return cost < 0 ? 'helps' : cost > 0 ? 'hurts' : 'even';
  if (ours > theirs) return cost < 0 ? 'skimps' : 'hurts';
  return cost > 0 && (goal === 0 || ours > goal) ? 'buys' : 'helps';
}

/** The sign of what prescale adds to the cost. */
function costOf({ withPrescale, without }: Shown): number {
  const [ours, theirs] = [withPrescale.cost ?? withPrescale.gpuHours, without.cost ?? without.gpuHours];
  return Math.abs(ours - theirs) <= SAME_COST * theirs ? 0 : Math.sign(ours - theirs);
}
