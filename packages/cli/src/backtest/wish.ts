import type { Wish } from '../findings/simulated.js';
import { flagError } from '../input-errors.js';
import { quoted } from '../text/format.js';
import { parseNumber } from '../text/parse-number.js';

export interface WishFlags {
  readonly goal?: string;
  readonly gpuHoursPerMonth?: number;
  readonly costPerMonth?: number;
}

export function toWish({ goal, gpuHoursPerMonth, costPerMonth }: WishFlags, price: number | undefined): Wish {
  if (costPerMonth !== undefined && gpuHoursPerMonth !== undefined) {
    throw flagError('--cost-per-month and --gpu-hours-per-month say the same: give one of them');
  }
  if (costPerMonth !== undefined && price === undefined) {
    throw flagError('--cost-per-month needs --price, the cost of one GPU for an hour');
  }
  return {
    goal: goal === undefined ? undefined : shareOf(goal),
    gpuHoursPerMonth: gpuHoursPerMonth ?? (costPerMonth && costPerMonth / price!),
  };
}

/** A bare 0.1 could be a tenth or a thousandth, so the sign is required. */
function shareOf(goal: string): number {
  const percent = goal.endsWith('%') ? parseNumber(goal.slice(0, -1).trim()) : goal === '0' ? 0 : NaN;
  if (percent >= 0 && percent < 100) return percent / 100;
  throw flagError(`--goal must be a percentage of demand with its sign, such as 0.1%, not ${quoted(goal)}`);
}
