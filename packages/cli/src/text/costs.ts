import { DAY_MS } from '@prescale/core';
import { figure, percent, significant } from './format.js';

/** What a run of a backtest cost. */
interface Bill {
  readonly gpuHours: number;
  readonly cost?: number;
  readonly gpuHoursPerMonth?: number;
  readonly costPerMonth?: number;
}

type Span = Readonly<Record<'from' | 'to', string>>;

/** What runs are compared by. In tiers, money is not in proportion to GPU-hours. */
export const outlay = (run: Bill): number => run.cost ?? run.gpuHours;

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

/** Its money if there is a price, or else its GPU-hours. */
export const spent = (run: Bill, currency?: string): string => costOf(run, currency) ?? `${gpuHoursOf(run)} GPU-hours`;

const daysOf = ({ from, to }: Span): string =>
  `${Number(((Date.parse(to) - Date.parse(from)) / DAY_MS).toFixed(1))} days`;

/** `costs 12% ($1,700 a month) less than today` */
export function againstToday(run: Bill, today: Bill, period: Span, currency?: string): string {
  const change = outlay(run) / outlay(today) - 1 || 0;
  if (Math.abs(change) < 0.005) return 'costs as much as today';
  const difference = Math.abs((run.costPerMonth ?? run.cost!) - (today.costPerMonth ?? today.cost!));
  const money =
    run.cost === undefined ? '' : ` (${moneyInWords(difference, currency)}${perMonth(run) || ` in ${daysOf(period)}`})`;
  return `costs ${percent(Math.abs(change))}${money} ${change < 0 ? 'less' : 'more'} than today`;
}

/** What goes before a run's `spent`. `real` names a run that is today's, and so is no conjecture. */
export function goingBy(period: Span, timeZone: string, run: Bill, real?: string): string {
  const first = new Date(period.from).toLocaleDateString('en-GB', { timeZone, day: 'numeric', month: 'long' });
  const days = `the ${daysOf(period)} from ${first}`;
  const [now, past] = run.cost === undefined ? ['use', 'used'] : ['cost', 'cost'];
  if (perMonth(run)) return `Going by ${days}, ${real ? `${real} ${now}s` : `it would ${now}`}`;
  return `In ${days} ${real ? `${real} ${past}` : `it would have ${past}`}`;
}
