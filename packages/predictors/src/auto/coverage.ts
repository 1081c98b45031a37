import { HOUR_MS } from '@prescale/core';

/** An hour of nothing but misses widens a band by about this share. */
const WIDENING_PER_HOUR = 0.3;
const NARROWEST = 0.6;
const WIDEST = 2.5;
/** With a median under this share of the band's top, nothing is expected. */
const IDLE = 0.01;

export type SavedCoverage = number;

/**
 * Widens the band from the median to one quantile after each miss, and narrows it a little otherwise, until it
 * covers its share (adaptive conformal inference: Gibbs and Candès, 2021).
 */
export class Coverage {
  private readonly afterMiss: number;
  private readonly afterCover: number;

  constructor(
    stepMs: number,
    quantile: number,
    private width: SavedCoverage = 1,
  ) {
    const rate = WIDENING_PER_HOUR * Math.min(stepMs / HOUR_MS, 1);
    this.afterMiss = Math.exp(rate * quantile);
    this.afterCover = Math.exp(rate * (quantile - 1));
  }

  correct(value: number, median: number): number {
    return median + this.width * (value - median);
  }

  score(actual: number, corrected: number, median: number): void {
    // Where nothing is expected, any band covers, so that says nothing of the right width.
    if (median < IDLE * corrected || corrected === median) return;
    const width = this.width * (actual > corrected ? this.afterMiss : this.afterCover);
    this.width = Math.max(NARROWEST, Math.min(WIDEST, width));
  }

  save(): SavedCoverage {
    return this.width;
  }
}
