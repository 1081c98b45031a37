import type { Frame } from '../frame/frame.js';

/**
 * The time since the previous tick that counts towards a delay. A pause, a restart or a jump of the clock is not
 * time in which low demand was seen, so it counts as a single interval.
 */
export function watchedSince(previous: number | undefined, frame: Frame): number {
  const { now, intervalMs } = frame;
  const elapsedMs = now - (previous ?? now);
  return elapsedMs > 3 * intervalMs || hasMissedTicks(previous, frame) ? intervalMs : Math.max(0, elapsedMs);
}

/** Whether the state comes from a snapshot that is older than the previous tick. */
export function hasMissedTicks(previous: number | undefined, { now, intervalMs, resumed }: Frame): boolean {
  return resumed && Math.abs(now - (previous ?? now)) > 1.5 * intervalMs;
}
