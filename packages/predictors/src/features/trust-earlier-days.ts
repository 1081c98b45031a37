import { MINUTE_MS } from '@prescale/core';
import { Feature, Seasonal } from './layout.js';
import { SLOW } from './recent.js';
import type { Tracker } from './tracker.js';

/** A gap shorter than this leaves the last level as good a guide as ever. */
const SHORT_GAP_MS = 15 * MINUTE_MS;
const GAP_HALF_LIFE_MS = 60 * MINUTE_MS;
/** A rise of this many usual changes begins to be unmistakable, and is wholly so at twice that. */
const UNMISTAKABLE = 20;
/** With fewer days, a one-off cannot be told from a pattern. */
const FEWEST_DAYS = 3;

/**
 * Corrects a forecast in two cases that are too rare for a fitted model to get right, and in which earlier days are
 * the best guide. `roots` are its quantiles, median first, and change in place. `features` are the tracker's latest.
 */
export function trustEarlierDays(roots: number[], tracker: Tracker, features: Float32Array, stepMs: number): number[] {
  const { base, gap } = tracker.recent;
  let median = roots[0]!;

  // A model hedges on Monday's step, as it did not come yesterday. Last week's rise is no one-off: those are left out.
  const rise = features[Feature.narrow + Seasonal.lastWeekRise]!;
  if (base + rise > median && rise > 0 && tracker.daysKnown >= FEWEST_DAYS) {
    const certainty = Math.max(0, Math.min(1, rise / (UNMISTAKABLE * tracker.recent.volatility(SLOW)) - 1));
    median += certainty * (base + rise - median);
  }
  // In a long gap the level from before it says less and less, and what is usual at that time of day takes over.
  const staleMs = gap * stepMs - SHORT_GAP_MS;
  if (staleMs > 0) {
    const usual = base + features[Feature.narrow + Seasonal.medianGap]!;
    median += (1 - 0.5 ** (staleMs / GAP_HALF_LIFE_MS)) * (usual - median);
  }
  const shift = median - roots[0]!;
  for (let q = 0; q < roots.length; q++) roots[q]! += shift;
  return roots;
}
