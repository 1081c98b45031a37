import { MINUTE_MS } from '../time/duration.js';

/** Where gauges end: a ratio or one core, and a percentage. */
const USUAL_CAPS = [1, 100];
const NEAR = 0.01;
/** Shorter than the least default hold, so that the warning comes before the count falls. */
const CONFIRM_MS = 3 * MINUTE_MS;

/** The most that one replica has read, and for how long it has now stood at a cap that is under the target. */
export type CapWatch = { readonly highest: number; readonly cappedMs: number };

/** A gauge that ends below its target reads as spare capacity however overloaded the replicas are. */
export function watchCap(
  before: CapWatch | undefined,
  perReplica: number,
  target: number,
  watchedMs: number,
): CapWatch {
  const highest = Math.max(before?.highest ?? 0, perReplica);
  const isAt = (cap: number): boolean => perReplica >= cap * (1 - NEAR) && highest <= cap * (1 + NEAR);
  const isAtCap = USUAL_CAPS.some((cap) => cap < target && isAt(cap));
  return { highest, cappedMs: isAtCap ? (before?.cappedMs ?? 0) + watchedMs : 0 };
}

export const isCapped = (watch: CapWatch | undefined): boolean => (watch?.cappedMs ?? 0) >= CONFIRM_MS;
