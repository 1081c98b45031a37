/** A wait after failures. It is plain data, so that a stage can keep it. */
export type BackOff = { readonly since: number; readonly waitMs: number };

/** The first wait, and the longest that doubling leads to. */
export interface BackOffRange {
  readonly firstMs: number;
  readonly longestMs: number;
}

/** The wait after one more failure in a row. */
export function backOff(previous: BackOff | undefined, now: number, { firstMs, longestMs }: BackOffRange): BackOff {
  return { since: now, waitMs: Math.min(longestMs, Math.max(firstMs, 2 * (previous?.waitMs ?? 0))) };
}

/** How much of the wait is left. A clock that was set back ends it, rather than drawing it out. */
export function timeLeft(wait: BackOff | undefined, now: number): number {
  return !wait || now < wait.since ? 0 : Math.max(0, wait.since + wait.waitMs - now);
}
