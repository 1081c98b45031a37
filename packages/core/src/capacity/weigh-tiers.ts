import type { TierCapacity } from '../contracts/tiers.js';
import type { Estimate } from './learner.js';

/** What the replicas of each tier count for, by its name. */
export type Weights = Readonly<Record<string, number>>;

export interface LearnedTier extends Pick<TierCapacity, 'name' | 'ready' | 'serves'> {
  readonly estimate: Estimate;
}

/** A new weight changes the count that the fleet amounts to, so it waits until it is off by this share. */
const NEWS = 0.05;

/** A tier that runs nothing was last measured on other requests. */
function current(tiers: readonly LearnedTier[]): readonly LearnedTier[] {
  const running = tiers.filter(({ ready }) => ready > 0);
  return running.length > 0 ? running : tiers;
}

const rateOf = ({ estimate }: LearnedTier): number => estimate.learned.requestsPerSecond;

/** The first tier that runs keeps its weight, and the others are weighed against it. */
export function weighTiers(before: Weights, tiers: readonly LearnedTier[]): Weights {
  const running = current(tiers);
  const weights = { ...before };
  for (const tier of tiers) {
    if (!running.includes(tier) && Object.hasOwn(before, tier.name)) continue;
    const serves = (running[0]!.serves * rateOf(tier)) / rateOf(running[0]!);
    weights[tier.name] = Math.abs(Math.log(serves / tier.serves)) > NEWS ? serves : tier.serves;
  }
  return weights;
}

/**
 * What a replica of weight 1 serves, such that the tiers add up to what they were each found to. The rest is that of the
 * tier that serves most. `size` is the work of one request.
 */
export function asOneReplica(tiers: readonly LearnedTier[], size: number): Estimate | undefined {
  const running = current(tiers);
  if (running.length === 0) return undefined;
  const sumOf = (of: (tier: LearnedTier) => number): number =>
    running.reduce((sum, tier) => sum + Math.max(1, tier.ready) * of(tier), 0);
  const requestsPerSecond = sumOf(rateOf) / sumOf(({ serves }) => serves);
  const main = running.reduce((a, b) => (b.ready * rateOf(b) > a.ready * rateOf(a) ? b : a));
  const [{ learned, strain }, scale] = [main.estimate, requestsPerSecond / rateOf(main)];
  const likely = [scale * learned.likely[0], scale * learned.likely[1]] as const;
  return { capacity: size * requestsPerSecond, learned: { ...learned, requestsPerSecond, likely }, strain };
}
