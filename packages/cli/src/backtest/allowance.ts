import type { Wish } from '../findings/simulated.js';
import { flagError } from '../input-errors.js';
import { moneyInWords } from '../text/costs.js';
import { figure } from '../text/format.js';

export interface AllowanceFlags {
  readonly gpuHoursPerMonth?: number;
  readonly costPerMonth?: number;
}

/** The most to spend in a month, if either flag says. */
export function toAllowance(
  { gpuHoursPerMonth, costPerMonth }: AllowanceFlags,
  price: number | undefined,
  currency: string | undefined,
): Wish['allowance'] {
  if (costPerMonth !== undefined && gpuHoursPerMonth !== undefined) {
    throw flagError('--cost-per-month and --gpu-hours-per-month say the same: give one of them');
  }
  if (costPerMonth !== undefined && price === undefined) {
    throw flagError('--cost-per-month needs --price, the cost of one GPU for an hour');
  }
  if (costPerMonth) return { gpuHours: costPerMonth / price!, words: moneyInWords(costPerMonth, currency) };
  return gpuHoursPerMonth ? { gpuHours: gpuHoursPerMonth, words: `${figure(gpuHoursPerMonth)} GPU-hours` } : undefined;
}
