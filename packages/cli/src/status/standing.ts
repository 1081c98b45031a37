import type { Account, AccountSide, Ledger, Mode } from '@prescale/core';
import type { LoopStatus, TickStatus } from '@prescale/core/controller';

/** An account, less the time that `/status` spells its own way. */
export type Totals = Omit<Account, 'since'>;

/** What the table and the page show of a workload. Both a controller's status and `/status` have it. */
export interface Standing
  extends
    Pick<LoopStatus, 'name' | 'mode' | 'owned'>,
    Partial<Pick<TickStatus, 'why' | 'decision' | 'capacity' | 'demands'>> {
  readonly ledger?: Omit<Ledger, Mode> & { readonly shadow?: Totals; readonly active?: Totals };
}

/** One of a workload's accounts, with the mode that it is of. */
export interface Shown extends Totals {
  readonly mode: 'shadow' | 'active';
}

/** Those with any time in them. The first is of the mode in force, if that has one. */
export function accountsOf({ mode, ledger }: Standing): Shown[] {
  const order = mode === 'shadow' ? (['shadow', 'active'] as const) : (['active', 'shadow'] as const);
  return order.flatMap((its) => (ledger?.[its]?.countedMs ? { ...ledger[its], mode: its } : []));
}

/** The share of the demand that a side missed, where that can be known. */
export const missedShare = ({ missed }: AccountSide, { demand }: Totals): number | undefined =>
  missed === undefined ? undefined : missed / demand! || 0;
