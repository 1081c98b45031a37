import { flagError } from '../input-errors.js';

export interface AllowanceFlags {
  readonly gpuHoursPerMonth?: number;
  readonly costPerMonth?: number;
}

/** The most GPU-hours in a month, if either flag says. */
export function toAllowance(
  { gpuHoursPerMonth, costPerMonth }: AllowanceFlags,
  price: number | undefined,
): number | undefined {
  if (costPerMonth !== undefined && gpuHoursPerMonth !== undefined) {
    throw flagError('--cost-per-month and --gpu-hours-per-month say the same: give one of them');
  }
  if (costPerMonth !== undefined && price === undefined) {
    throw flagError('--cost-per-month needs --price, the cost of one GPU for an hour');
  }
  return gpuHoursPerMonth ?? (costPerMonth && costPerMonth / price!);
}
