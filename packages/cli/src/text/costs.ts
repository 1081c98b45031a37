import { figure, percent, significant } from './format.js';

/** What a run of a backtest cost. */
interface Bill {
  readonly gpuHours: number;
  readonly cost?: number;
  readonly gpuHoursPerMonth?: number;
  readonly costPerMonth?: number;
}

const sumInWords = (sum: number): string => figure(sum, sum < 100 ? 1 : 0);

export function moneyInWords(sum: number, currency = 'USD'): string {
  const digits = sum >= 100 ? { maximumFractionDigits: 0 } : sum < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return sum.toLocaleString('en-US', { style: 'currency', currency, ...digits });
}

// A run has one figure of each kind wherever it is shown: for a month if it has one, or else for the period.

export const gpuHoursOf = (run: Bill): string => sumInWords(run.gpuHoursPerMonth ?? run.gpuHours);

export const costOf = (run: Bill, currency?: string): string | undefined =>
  run.cost === undefined ? undefined : moneyInWords(run.costPerMonth ?? run.cost, currency);

/** What follows either. */
export const perMonth = (run: Bill): string => (run.gpuHoursPerMonth === undefined ? '' : ' a month');

export const missesInWords = (share: number): string => percent(share, share < 0.1 ? 2 : 1);

export const goalInWords = (goal: number): string => `${significant(100 * goal)}%`;

export function settingsInWords(settings: Readonly<Record<string, string | number>> = {}): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name}: ${value}`)
    .join(', ');
}
