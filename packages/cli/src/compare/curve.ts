/** What one setting of a scaler cost, and how it served. */
export interface Point {
  /** Mean billed replicas. */
  readonly replicas: number;
  /** Demand above the ready capacity, as a share of all demand. */
  readonly unserved: number;
}

/** Keeps the logarithm of perfect service finite. */
const LEAST_UNSERVED = 1e-7;

/** The items that no other beats on both cost and service, cheapest first. */
export function frontier<Item>(items: readonly Item[], pointOf: (item: Item) => Point): Item[] {
  const best: Item[] = [];
  const byCost = (a: Item, b: Item): number =>
    pointOf(a).replicas - pointOf(b).replicas || pointOf(a).unserved - pointOf(b).unserved;
  for (const item of items.toSorted(byCost)) {
    if (best.length === 0 || pointOf(item).unserved < pointOf(best.at(-1)!).unserved) best.push(item);
  }
  return best;
}

/** The cheapest item that leaves at most `unserved`, or else the one that leaves least. */
export function cheapestFor<Item>(items: readonly Item[], unserved: number, pointOf: (item: Item) => Point): Item {
  const best = frontier(items, pointOf);
  return best.find((item) => pointOf(item).unserved <= unserved) ?? best.at(-1)!;
}

/**
 * What a frontier pays to leave no more than `unserved`, or `undefined` if it never serves that well. Between two
 * settings it is credited with the line through them, on a logarithmic scale of service.
 */
export function replicasFor(points: readonly Point[], unserved: number): number | undefined {
  const index = points.findIndex((point) => point.unserved <= unserved);
  const [worse, better] = [points[index - 1], points[index]];
  if (!worse || !better) return better?.replicas;
  const log = (share: number): number => Math.log(share + LEAST_UNSERVED);
  const way = (log(worse.unserved) - log(unserved)) / (log(worse.unserved) - log(better.unserved));
  return worse.replicas + way * (better.replicas - worse.replicas);
}
