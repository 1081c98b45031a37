/** What is needed at one time ahead. */
export interface PlanPoint {
  /** The time that it is for, in milliseconds from this tick. */
  readonly aheadMs: number;
  /** The replicas to have ready by then. For a time before the lead, a forecast orders no more than for the lead. */
  readonly order: number;
  /** The replicas worth keeping for then, if they are already there. */
  readonly keep: number;
  /** What set `order`: `forecast`, `demand`, `burst`, `queue`, `collapse`, `idle`, `goal`, `unresponsive-signal`, `event:NAME`, or a stage's own word. */
  readonly reason: string;
  /** The demand that needs the most. */
  readonly demand?: string;
  /** @internal In a pool, for a time past the lead: how many more may turn out to be needed. The pool shares that risk. */
  readonly surprise?: number;
}

/** How many replicas are needed, from now until somewhat past the lead. */
export interface Plan {
  /** Nearest first. */
  readonly points: readonly PlanPoint[];
  /** When a replica that is ordered now will serve, in milliseconds ahead. One point lies exactly there. */
  readonly leadMs: number;
  /** False while a demand is missing or partial. The count may then rise, and never falls. */
  readonly complete: boolean;
  /** Whether the higher rate limit applies. */
  readonly burst: boolean;
}

/** A bound on the count, named so that a decision can say what held it. A `max` wins over a `min`. */
export interface Limit {
  /** What a decision's `limit` calls it. */
  readonly name: string;
  /** The fewest replicas. Default 0. */
  readonly min?: number;
  /** The most replicas. Default: no limit. */
  readonly max?: number;
}

/**
 * Raises a plan to a floor. `replicas` is a count, or gives one for each time ahead, in which case the capacity is
 * ordered in time for it.
 */
export function atLeast(plan: Plan, replicas: number | ((aheadMs: number) => number), reason: string): Plan {
  const points = plan.points.map((point) => {
    const floor = typeof replicas === 'number' ? replicas : replicas(point.aheadMs);
    if (!(floor > point.order)) return point;
    const covered = point.surprise && { surprise: Math.max(0, point.order + point.surprise - floor) };
    return { ...point, order: floor, keep: Math.max(point.keep, floor), reason, ...covered };
  });
  return { ...plan, points };
}

/** A plan that keeps at least this many replicas, and orders no more for it. */
export function keeping(plan: Plan, replicas: number): Plan {
  return { ...plan, points: plan.points.map((point) => ({ ...point, keep: Math.max(point.keep, replicas) })) };
}
