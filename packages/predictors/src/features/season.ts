import { DAY_MS, HOUR_MS, MINUTE_MS } from '@prescale/core';
import { DAYS_BACK } from './day-lags.js';
import { Days, WEEK } from './days.js';
import { Seasonal } from './layout.js';
import { Window } from './window.js';

/** Two weeks of a series of roots, smoothed over some minutes, to say what this time of day has been like. */
export class Season {
  private readonly smooth: Window;
  private readonly halfWidth: number;
  /** A wide smoothing changes slowly, so it is kept only at every few steps. */
  private readonly stride: number;
  /** The newest position that has been smoothed. */
  private newest = -1;
  private readonly present = new Days();
  private readonly target = new Days();
  private readonly rises = new Days();

  constructor(stepMs: number, minutes: number) {
    this.halfWidth = Math.floor((minutes * MINUTE_MS) / stepMs / 2);
    this.stride = Math.max(1, Math.floor(this.halfWidth / 3));
    this.smooth = new Window(Math.ceil((DAYS_BACK.at(-1)! * DAY_MS + 3 * HOUR_MS) / stepMs / this.stride) + 8);
  }

  push(at: number, roots: Window): void {
    const centre = at - this.halfWidth;
    if (centre % this.stride !== 0) return;
    this.smooth.set(centre / this.stride, roots.mean(centre - this.halfWidth, at));
    this.newest = centre;
  }

  /** The smoothed value at a position, or NaN if it is not known. */
  at(position: number): number {
    const { stride, smooth } = this;
    if (position > this.newest) return NaN;
    if (stride === 1) return smooth.get(position);
    const slot = Math.floor(position / stride);
    const before = smooth.get(slot);
    const share = position / stride - slot;
    return share === 0 ? before : before + share * (smooth.get(slot + 1) - before);
  }

  /** Looks up the present time of day, for the calls of `describe` that follow. */
  lookBack(at: number, lags: Int32Array, noise: number): void {
    // The base trails the present by about two minutes, which a narrow smoothing should too.
    const trail = this.stride === 1 && this.halfWidth === 2 ? 2 : 0;
    this.read(this.present, at - trail, lags, noise);
  }

  /** Writes the `Seasonal` features for the position `target`. `likeness` weighs the days. */
  describe(target: number, lags: Int32Array, context: SeasonContext, row: Float32Array, offset: number): void {
    const { present, rises } = this;
    const { base, noise, likeness } = context;
    const levels = this.read(this.target, target, lags, noise);
    let weighted = 0;
    let weights = 0;
    for (let day = 0; day < WEEK; day++) {
      const rise = (rises.values[day] = levels.values[day]! - present.values[day]!);
      if (Number.isNaN(rise)) continue;
      weighted += likeness[day]! * rise;
      weights += likeness[day]!;
    }
    rises.rank();
    // A day that is not known counts as a usual one. As a zero, it would be fitted on the few rows that have it.
    const usual = rises.median || 0;
    row[offset + Seasonal.yesterdayRise] = Number.isNaN(rises.values[0]) ? usual : rises.values[0]!;
    row[offset + Seasonal.lastWeekRise] = Number.isNaN(rises.values[WEEK - 1]) ? usual : rises.values[WEEK - 1]!;
    row[offset + Seasonal.medianRise] = usual;
    row[offset + Seasonal.similarRise] = weighted / weights || 0;
    row[offset + Seasonal.highestRise] = rises.highest || 0;
    row[offset + Seasonal.medianGap] = levels.median - base || 0;
    row[offset + Seasonal.highestGap] = Math.max(levels.highest - base || 0, 0);
  }

  /** How many of the last seven days the latest `describe` could use. */
  get daysKnown(): number {
    return this.rises.known;
  }

  private read(days: Days, position: number, lags: Int32Array, noise: number): Days {
    for (let day = 0; day < lags.length; day++) days.values[day] = this.at(position - lags[day]!);
    days.rankWithoutOneOffs(noise);
    return days;
  }
}

/** What a season needs to know of the present. */
export interface SeasonContext {
  base: number;
  /** A usual difference between neighbouring values. */
  noise: number;
  likeness: Float64Array;
}
