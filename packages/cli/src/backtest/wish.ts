import type { Wish } from '../findings/simulated.js';
import { flagError } from '../input-errors.js';
import { parseNumber, quoted } from '../text/format.js';

export interface WishFlags {
  readonly goal?: string;
  readonly budget?: number;
  readonly spend?: number;
}

export function toWish({ goal, budget, spend }: WishFlags, price: number | undefined): Wish {
  if (spend !== undefined && budget !== undefined)
    throw flagError('--spend and --budget say the same: give one of them');
  if (spend !== undefined && price === undefined)
    throw flagError('--spend needs --price, the cost of one GPU for an hour');
  return {
    goal: goal === undefined ? undefined : shareOf(goal),
    gpuHoursPerMonth: budget ?? (spend && spend / price!),
  };
}

/** A bare 0.1 could be a tenth or a thousandth, so the sign is required. */
function shareOf(goal: string): number {
  const percent = goal.endsWith('%') ? parseNumber(goal.slice(0, -1).trim()) : goal === '0' ? 0 : NaN;
  if (percent >= 0 && percent < 100) return percent / 100;
  throw flagError(`--goal must be a percentage of demand with its sign, such as 0.1%, not ${quoted(goal)}`);
}
