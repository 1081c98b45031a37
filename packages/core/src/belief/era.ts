import type { Peaks } from './peaks.js';

/** A change of unit is undone in one leap, which tells it from a night or a morning. */
const LEAP = 3;

/** The time since a lasting change of scale. */
export type Era = {
  readonly cause: 'rise' | 'fall' | 'silence';
  /** Its first step. */
  readonly from: number;
  /** Whether what came before is so unlike it that a model is better off without. */
  readonly isFresh: boolean;
  /** The range of values that were believed before it. */
  readonly low: number;
  readonly high: number;
};

/** The oldest step that a model may learn from. */
export function firstShown(eras: readonly Era[]): number {
  let i = eras.length - 1;
  while (i >= 0 && !eras[i]!.isFresh) i--;
  return i < 0 ? -Infinity : eras[i]!.from;
}

/** Whether a value has leapt back to the range from before the era. `usualLow` is the era's own, for this time of day. */
export function looksLikeReturn(
  era: Era,
  value: number,
  { highest, recent }: Peaks,
  hasLeapt: boolean,
  usualLow: () => number,
): boolean {
  if (value < era.low || value > era.high) return false;
  if (era.cause !== 'rise') return value > (hasLeapt ? 0 : LEAP * highest);
  return hasLeapt || (LEAP * value < recent && !(LEAP * value >= usualLow()));
}
