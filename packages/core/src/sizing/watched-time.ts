import type { Frame } from '../frame/frame.js';

/**
 * The time since the previous tick that counts towards a delay. A pause, a restart or a jump of the clock is not
 * time in which low demand was seen, so it counts as a single interval.
 */
export function watchedSince(previous: number | undefined, { now, intervalMs }: Frame): number {
  const elapsedMs = now - (previous ?? now);
  return elapsedMs > 3 * intervalMs ? intervalMs : Math.max(0, elapsedMs);
}
