import { HOUR_MS } from '@prescale/core';
import type { Point } from '../compare/curve.js';
import type { ScalerSettings } from '../compare/scaler.js';
import { figure, percent, significant } from '../text/format.js';
import { lengthOf, type ScoredPeriod } from './period.js';

export const HOURS_A_MONTH = 730;

/** One scaler with one setting, as it was played. */
export interface Entry extends Point {
  /** Ours are `prescale` and `floor`, and today's are `recorded` and `hpa`. */
  readonly id: string;
  readonly name: string;
  readonly settings?: ScalerSettings;
}

/** The same, with what it cost over the period. The months are there if the period is typical, and money given a price. */
export interface Run extends Entry {
  readonly gpuHours: number;
  readonly cost?: number;
  readonly gpuHoursPerMonth?: number;
  readonly costPerMonth?: number;
}

/** The runs that a verdict is about. */
export interface Comparison<Value = Run> {
  readonly today: Value;
  /** prescale, alone or as the HPA's floor. */
  readonly ours: Value;
  /** The best tuned HPA or fixed fleet. Absent if the history is too little to tune on. */
  readonly plain?: Value;
}

/** What turns replicas into GPU-hours and money. */
export interface Tariff {
  readonly gpusPerReplica: number;
  /** Of one GPU for an hour. */
  readonly price?: number;
  /** The price's, as a code of ISO 4217. */
  readonly currency?: string;
}

export function runOf<One extends Entry>(
  entry: One,
  period: ScoredPeriod,
  { gpusPerReplica, price }: Tariff,
): One & Run {
  const gpus = entry.replicas * gpusPerReplica;
  const gpuHours = (gpus * lengthOf(period)) / HOUR_MS;
  const month = period.isTypical && {
    gpuHoursPerMonth: gpus * HOURS_A_MONTH,
    costPerMonth: price && price * gpus * HOURS_A_MONTH,
  };
  return { ...entry, gpuHours, cost: price && price * gpuHours, ...month };
}

export function mapComparison<From, To>(
  { today, ours, plain }: Comparison<From>,
  map: (one: From) => To,
): Comparison<To> {
  return { today: map(today), ours: map(ours), plain: plain && map(plain) };
}

/** In the order in which they are shown. */
export const listed = <Value>({ today, ours, plain }: Comparison<Value>): Value[] =>
  plain ? [today, ours, plain] : [today, ours];

const sumInWords = (sum: number): string => figure(sum, sum < 100 ? 1 : 0);

export function moneyInWords(sum: number, currency = 'USD'): string {
  const digits = sum >= 100 ? { maximumFractionDigits: 0 } : sum < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return sum.toLocaleString('en-US', { style: 'currency', currency, ...digits });
}

// A run has one figure of each kind wherever it is shown: for a month if it has one, or else for the period.

export const gpuHoursOf = (run: Run): string => sumInWords(run.gpuHoursPerMonth ?? run.gpuHours);

export const costOf = (run: Run, currency?: string): string | undefined =>
  run.cost === undefined ? undefined : moneyInWords(run.costPerMonth ?? run.cost, currency);

/** What follows either. */
export const perMonth = (run: Run): string => (run.gpuHoursPerMonth === undefined ? '' : ' a month');

export const missesInWords = (share: number): string => percent(share, share < 0.1 ? 2 : 1);

export const goalInWords = (goal: number): string => `${significant(100 * goal)}%`;

export function settingsInWords(settings: ScalerSettings = {}): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name}: ${value}`)
    .join(', ');
}
