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

/**
 * A number from 0 up to 1 that differs between loops and between moments, so that loops which failed together do not
 * retry together. It is a hash, not chance, so that a run can be repeated.
 */
export function jitter(name: string, now: number): number {
  let hash = 0x811c9dc5;
  for (const character of `${now} ${name} `) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return (Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
}
