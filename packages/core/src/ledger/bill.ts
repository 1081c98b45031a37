import type { Capacity } from '../contracts/backend.js';
import { hourlyCost, type Tiers } from '../contracts/tiers.js';
import type { Baseline } from '../frame/ledger.js';
import type { Held } from './other-fleet.js';

/** What each tier is paid for: an order that is not coming is not. */
export const billedByTier = ({ tiers = [] }: Capacity): Record<string, number> =>
  Object.fromEntries(tiers.map(({ name, ready, starting }) => [name, ready + starting]));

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
  const inOrder = (byName: Readonly<Record<string, number>>): number[] =>
    tiers.terms.map(({ name }) => (Object.hasOwn(byName, name) ? byName[name]! : 0));
  const bill = (held: Held, counts: number[]): Held => ({
    ...held,
    billed: counts.reduce((a, b) => a + b),
    hourlyCost: hourlyCost(tiers.terms, counts),
  });
  const found = baseline?.kind === 'fixed' ? baseline.tiers : undefined;
  const isKnown = found && Object.keys(found).every((key) => tiers.terms.some(({ name }) => name === key));
  return {
    real: bill(real, inOrder(billedByTier(capacity))),
    other: bill(other, isKnown ? inOrder(found) : tiers.spread(other.billed)),
  };
}
