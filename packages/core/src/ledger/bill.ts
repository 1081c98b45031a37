import type { Capacity } from '../contracts/backend.js';
import { hourlyCost, type TierCapacity, type Tiers } from '../contracts/tiers.js';
import type { Baseline } from '../frame/ledger.js';
import type { Held } from './other-fleet.js';

/** An order that is not coming is not paid for. */
const billedIn = ({ ready, starting }: TierCapacity): number => ready + starting;

export const billedByTier = ({ tiers = [] }: Capacity): Record<string, number> =>
  Object.fromEntries(tiers.map((tier) => [tier.name, billedIn(tier)]));

/** The replicas that were found count for what their tiers are now known to serve. */
export function asWeighed(baseline: Baseline, { tiers = [] }: Capacity): Baseline {
  const found = foundIn(baseline, tiers);
  if (!found) return baseline;
  return { kind: 'fixed', replicas: Math.floor(tiers.reduce((sum, { serves }, i) => sum + serves * found[i]!, 0)) };
}

/** A fixed fleet's count in each tier, unless it was in one that is gone. */
function foundIn(baseline: Baseline | undefined, tiers: readonly { name: string }[]): number[] | undefined {
  const found = new Map(Object.entries((baseline?.kind === 'fixed' && baseline.tiers) || {}));
  const isKnown = found.size > 0 && [...found.keys()].every((key) => tiers.some(({ name }) => name === key));
  return isKnown ? tiers.map(({ name }) => found.get(name) ?? 0) : undefined;
}

/**
 * Both fleets in their tiers' own replicas, with their cost. The one on paper is where its owner had it, if that is
 * the `baseline`, and otherwise in the cheapest tiers.
 */
export function priced(
  { real, other }: Record<'real' | 'other', Held>,
  capacity: Capacity,
  tiers: Tiers,
  baseline?: Baseline,
): Record<'real' | 'other', Held> {
  const bill = (held: Held, counts: number[]): Held => ({
    ...held,
    billed: counts.reduce((a, b) => a + b, 0),
    hourlyCost: hourlyCost(tiers.terms, counts),
  });
  return {
    real: bill(real, (capacity.tiers ?? []).map(billedIn)),
    other: bill(other, foundIn(baseline, tiers.terms) ?? tiers.spread(other.billed)),
  };
}
