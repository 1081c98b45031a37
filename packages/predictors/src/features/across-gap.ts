import { MINUTE_MS } from '@prescale/core';
import { Feature, Seasonal } from './layout.js';
import type { Tracker } from './tracker.js';

/** A gap shorter than this leaves the last level as good a guide as ever. */
const SHORT_GAP_MS = 15 * MINUTE_MS;
const HALF_LIFE_MS = 60 * MINUTE_MS;

/**
 * Moves a forecast made in a long gap towards what is usual at its time of day, as the level from before the gap
 * says less and less. `roots` are its quantiles for the horizon at index `h`, median first, and change in place.
 */
export function acrossGap(roots: number[], tracker: Tracker, h: number, stepMs: number): number[] {
  const { recent } = tracker;
  const staleMs = recent.gap * stepMs - SHORT_GAP_MS;
  if (staleMs <= 0) return roots;
  const usual = recent.base + tracker.describe(h)[Feature.narrow + Seasonal.medianGap]!;
  const shift = (1 - 0.5 ** (staleMs / HALF_LIFE_MS)) * (usual - roots[0]!);
  for (let q = 0; q < roots.length; q++) roots[q]! += shift;
  return roots;
}
