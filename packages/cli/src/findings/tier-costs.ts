import type { Tiers } from '@prescale/core';
import { hourlyCost } from '@prescale/core/internal';

/** What an hour costs at each count, spread over the cheapest tiers. */
export function costByCount(tiers: Tiers): (count: number) => number {
  const known: number[] = [];
  return (count) => (known[count] ??= hourlyCost(tiers.terms, tiers.spread(count)));
}

/** The mean cost of an hour of a run's counts, or of `times` as many. */
export function meanHourlyCost(tiers: Tiers | undefined, counts: Int32Array, times = 1): number | undefined {
  if (!tiers) return undefined;
  const costAt = costByCount(tiers);
  const between = (count: number): number =>
    (1 - (count % 1)) * costAt(Math.floor(count)) + (count % 1) * costAt(Math.ceil(count));
  return counts.reduce((sum, count) => sum + between(count * times), 0) / Math.max(1, counts.length);
}

/** What a backtest of tiers rests on. */
export function tiersInWords(tiers: Tiers | undefined): string[] {
  if (!tiers) return [];
  const prices = tiers.terms.map(({ name, price }) => `${name} at ${price}`).join(', ');
  return [
    `Every run, today's too, is spread over the cheapest tiers and billed at their prices for an hour: ${prices}. What is reserved is always paid for. No spot machine is lost, and each tier serves what the file says.`,
  ];
}
