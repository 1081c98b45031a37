import { DAY_MS, HOUR_MS } from '@prescale/core';

/** How far an hour of nothing but misses moves each of the two corrections, once the first days are over. */
const WIDTH_RATE = 0.12;
const TILT_RATE = 0.2;
/** At first the width moves this many times faster, which fades over about a day. */
const HEAD_START = 4;
const USUAL_SPREAD_MS = 2 * DAY_MS;
/** With a median under this share of the band's top, nothing is expected. */
const IDLE = 0.01;
/** A spread under this share of the median is rounding. */
const NO_SPREAD = 1e-4;

/** A band's spread is multiplied by `exp(width) * (spread / usualSpread) ** tilt`. */
export type SavedCoverage = { width: number; tilt: number; usualSpread: number; count: number };

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/**
 * Corrects the band from the median to one quantile. It is widened after each miss and narrowed a little otherwise,
 * until it covers its share (adaptive conformal inference: Gibbs and Candès, 2021). It is tilted in the same way,
 * until it does so in restless times as in calm ones: misses that bunch in surges cost the most.
 */
export class Coverage {
  constructor(
    private readonly stepMs: number,
    private readonly quantile: number,
    private readonly state: SavedCoverage = { width: 0, tilt: 0, usualSpread: 0, count: 0 },
  ) {}

  correct(value: number, median: number): number {
    const { width, tilt } = this.state;
    const spread = value - median;
    return spread > 0 ? median + spread * Math.exp(width + tilt * this.restlessness(spread)) : median;
  }

  /** `corrected` is what `correct` made of `value`. */
  score(actual: number, corrected: number, value: number, median: number, steps: number): void {
    const { state, stepMs } = this;
    const forMs = steps * stepMs;
    const spread = value - median;
    // Where nothing is expected, any band covers, so that says nothing of the right width.
    if (median < IDLE * corrected || !(spread > NO_SPREAD * median)) return;
    state.count += steps;
    state.usualSpread += Math.max(forMs / USUAL_SPREAD_MS, steps / state.count) * (spread - state.usualSpread);

    const excess = (actual > corrected ? this.quantile : this.quantile - 1) * Math.min(forMs / HOUR_MS, 1);
    const haste = 1 + HEAD_START / (1 + (state.count * stepMs) / DAY_MS);
    const restlessness = this.restlessness(spread);
    state.width = clamp(state.width + WIDTH_RATE * haste * excess, -0.5, 0.9);
    state.tilt = clamp(state.tilt + TILT_RATE * restlessness * Math.exp(restlessness / 2) * excess, -0.4, 0.5);
  }

  save(): SavedCoverage {
    return this.state;
  }

  private restlessness(spread: number): number {
    const { usualSpread } = this.state;
    return usualSpread === 0 ? 0 : clamp(Math.log(spread / usualSpread), -1, 2);
  }
}
