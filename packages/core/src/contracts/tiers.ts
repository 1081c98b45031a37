import type { MetricSource } from './source.js';

/** One kind of capacity, and what it costs. */
export interface TierTerms {
  /** What events, the status and the metrics call it. What is learned of it is kept under this name. */
  readonly name: string;
  /** Of one of its replicas or nodes, for an hour. Use one currency for all. */
  readonly price: number;
  /** It has this many, which are paid for whether they run or not. So they are used first. Default: none are. */
  readonly reserved?: number;
  /** The most to run in it. Default: what its backend accepts. */
  readonly max?: number;
  /** Whether the provider may take its machines back. Default false. */
  readonly spot?: boolean;
  /** How many of the workload's replicas one of its own stands for. With `servers`, a first guess. Default 1. */
  readonly serves?: number;
  /** Under an objective: a source with `readServers` for its replicas alone, from which `serves` is learned. */
  readonly servers?: MetricSource;
}

/** What one tier has now, in its own replicas or nodes. */
export interface TierCapacity {
  /** As in its terms. */
  readonly name: string;
  /** What it is set to. */
  readonly requested: number;
  /** Able to serve. */
  readonly ready: number;
  /** Ordered, and on their way. They are paid for. */
  readonly starting: number;
  /** How many of the workload's replicas each counts for. */
  readonly serves: number;
  /** Whether it has failed to deliver, and has not yet shown that it can again. */
  readonly passedOver: boolean;
}

/** What a backend that is made of tiers tells the loop, the ledger and a backtest. */
export interface Tiers {
  /** In the order in which they were given, which is also that of a capacity's `tiers`. */
  readonly terms: readonly TierTerms[];
  /** How many each tier would run for a count of the whole, if all had machines to give. */
  spread(count: number): number[];
  /** @internal Sets what has been learned of those with `servers`: what each replica counts for, by the tier's name. */
  weigh?(serves: Readonly<Record<string, number>>): void;
}

/** What an hour costs with these counts in the tiers. */
export const hourlyCost = (terms: readonly TierTerms[], counts: readonly number[]): number =>
  terms.reduce((sum, { price, reserved = 0 }, i) => sum + price * Math.max(reserved, counts[i] ?? 0), 0);
