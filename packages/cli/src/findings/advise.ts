import { frontier, type Point } from '../compare/curve.js';
import type { Trial } from '../compare/scaler.js';

/** By default the goal is today's service, but not one so poor that any scaler looks good beside it. */
export const POOREST_GOAL = 0.05;
/** Nor one that a single step of the earlier part would decide. */
const FINEST_GOAL = 0.0001;

export const goalLike = (today: Point): number => Math.min(POOREST_GOAL, Math.max(FINEST_GOAL, today.unserved));

export function meets(point: Point, { unserved = Infinity, replicas = Infinity }: Partial<Point>): boolean {
  return point.unserved <= unserved && point.replicas <= replicas;
}

/**
 * The trial that did best on the earlier part: the cheapest that meets a goal of service, or the best service within
 * an allowance. Where none can, it is the one that comes nearest.
 */
export function choose(trials: readonly Trial[], goal: Partial<Point>): Trial {
  const best = frontier(trials, ({ earlier }) => earlier);
  const affordable = best.filter(({ earlier }) => meets(earlier, { replicas: goal.replicas }));
  const serving = goal.unserved === undefined ? undefined : affordable.find(({ earlier }) => meets(earlier, goal));
  return serving ?? affordable.at(-1) ?? best[0]!;
}

/** How the settings that were best on the earlier part did on the later: a curve with no hindsight in it. */
export function laterCurve(trials: readonly Trial[]): Trial[] {
  return frontier(
    frontier(trials, ({ earlier }) => earlier),
    ({ later }) => later,
  );
}
