/** What one tier holds and could give, in its own replicas. */
export interface Stock {
  /** What one more replica adds to the bill. */
  readonly price: number;
  readonly serves: number;
  readonly spot: boolean;
  readonly min: number;
  readonly step: number;
  /** Those that it holds, in the order in which they are worth keeping. Each count includes those before it. */
  readonly kept: readonly [ready: number, coming: number, restored: number, all: number];
  /** The most that it could hold. */
  readonly most: number;
  /** Whether it gets new orders only when no other can take them. */
  readonly isLastResort?: boolean;
}

/** A move is paid for twice while it lasts, and learned capacities waver, so it has to save a tenth. */
const KEPT_PRICE = 0.9;
/** Sums of fractional replicas are not exact. */
export const SLACK = 1e-6;

/**
 * How many replicas each tier should have, so that they serve `count` for the least money, with no more than a share
 * of it on spot. Of equal offers the earlier tier's wins.
 */
export function allot(count: number, stocks: readonly Stock[], spotShare: number): number[] {
  const offers = stocks
    .flatMap((stock, tier) =>
      [...stock.kept, stock.most].map((upTo, rank) => {
        const isNew = rank === stock.kept.length;
        const price = stock.price * (isNew ? 1 : KEPT_PRICE);
        return { stock, tier, upTo, rank, isNew, price, last: Number(isNew && stock.isLastResort === true) };
      }),
    )
    .sort((a, b) => a.last - b.last || a.price / a.stock.serves - b.price / b.stock.serves || a.rank - b.rank);
  const served = (counts: readonly number[], onlySpot = false): number =>
    stocks.reduce((sum, { serves, spot }, i) => sum + (spot || !onlySpot ? serves * counts[i]! : 0), 0);

  /** Takes the offers from one on. The cost is infinite if they do not come to the count. */
  function take(from: number, counts: number[]): { counts: number[]; cost: number } {
    const [left, offer] = [count - served(counts), offers[from]];
    if (left < SLACK || !offer) return { counts, cost: left < SLACK ? 0 : Infinity };
    const { stock, tier, upTo, isNew, price } = offer;
    const [{ serves, step, spot, kept }, had] = [stock, counts[tier]!];
    const room = spot && spotShare < 1 ? (spotShare * count - served(counts, true)) / serves : Infinity;
    const withMore = (more: number) => {
      const steps = Math.min(upTo, had + Math.min(more, Math.floor(room + SLACK))) / step;
      const total = Math.max(had, isNew ? Math.floor(steps) * step : Math.min(kept[3], Math.ceil(steps) * step));
      return { counts: counts.with(tier, total), cost: price * (total - had) };
    };
    const [under, over] = [withMore(Math.floor(left / serves + SLACK)), withMore(Math.ceil(left / serves - SLACK))];
    const rest = take(from + 1, under.counts);
    // A last replica that is partly idle may still cost less than smaller ones.
    const isOver = over.counts[tier]! > under.counts[tier]! && over.cost <= under.cost + rest.cost;
    return isOver ? over : { counts: rest.counts, cost: under.cost + rest.cost };
  }
  const least = stocks.map(({ min }) => min);
  const { counts } = take(0, least);
  // What that last replica has to spare may make smaller ones needless.
  for (const { stock, tier, price } of offers.toReversed()) {
    const spare = Math.min(counts[tier]! - stock.min, (served(counts) - count) / stock.serves + SLACK);
    if (price > 0 && spare > 0) counts[tier]! -= Math.floor(spare / stock.step) * stock.step;
  }
  return counts;
}
