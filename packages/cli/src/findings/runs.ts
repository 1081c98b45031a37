import { HOUR_MS, type Tiers } from '@prescale/core';
import type { Point } from '../compare/curve.js';
import type { ScalerSettings } from '../compare/scaler.js';
import { lengthOf, type ScoredPeriod } from './period.js';

export const HOURS_A_MONTH = 730;

/** One scaler with one setting, as it was played. */
export interface Entry extends Point {
  /** Ours are `prescale` and `floor`, and today's are `recorded` and `hpa`. */
  readonly id: string;
  readonly name: string;
  readonly settings?: ScalerSettings;
  /** Where it runs in tiers: what a mean hour costs at their prices. */
  readonly hourlyCost?: number;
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
  /** Their prices take its place. */
  readonly tiers?: Tiers;
  /** The price's, as a code of ISO 4217. */
  readonly currency?: string;
}

export function runOf<One extends Entry>(
  entry: One,
  period: ScoredPeriod,
  { gpusPerReplica, price }: Tariff,
): One & Run {
  const gpus = entry.replicas * gpusPerReplica;
  const [gpuHours, { hourlyCost }] = [(gpus * lengthOf(period)) / HOUR_MS, entry];
  const cost = hourlyCost === undefined ? price && price * gpuHours : (hourlyCost * lengthOf(period)) / HOUR_MS;
  const perHour = hourlyCost ?? (price && price * gpus);
  const month = period.isTypical && {
    gpuHoursPerMonth: gpus * HOURS_A_MONTH,
    costPerMonth: perHour && perHour * HOURS_A_MONTH,
  };
  return { ...entry, gpuHours, cost, ...month };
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
