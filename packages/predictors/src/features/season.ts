import type { Series } from '@prescale/core';
import { Days, WEEK } from './days.js';
import { Seasonal } from './layout.js';
import type { Smoothing } from './smoothing.js';

// For the whole process: `describe` runs to its end without yielding.
const [targets, rises] = [new Days(), new Days()];

/** Two weeks of a series of roots, smoothed over some minutes, to say what this time of day has been like. */
export class Season {
  /** How many of the last seven days the latest `describe` could use. */
  daysKnown = 0;
  private readonly present = new Days();

  constructor(readonly smoothing: Smoothing) {}

  /** Looks up the present time of day, for the calls of `describe` that follow. */
  lookBack(history: Series, at: number, lags: Int32Array, noise: number): void {
    // The base trails the present by about two minutes, which a narrow smoothing should too.
    const trail = this.smoothing.halfWidth === 2 ? 2 : 0;
    this.read(history, this.present, at - trail, lags, noise);
  }

  /** Writes the `Seasonal` features for the position `target`. `likeness` weighs the days. */
  describe(
    history: Series,
    target: number,
    lags: Int32Array,
    context: SeasonContext,
    row: Float32Array,
    offset: number,
  ): void {
    const { present } = this;
    const { base, noise, likeness } = context;
    const levels = this.read(history, targets, target, lags, noise);
    let weighted = 0;
    let weights = 0;
    for (let day = 0; day < WEEK; day++) {
      const rise = (rises.values[day] = levels.values[day]! - present.values[day]!);
      if (Number.isNaN(rise)) continue;
      weighted += likeness[day]! * rise;
      weights += likeness[day]!;
    }
    rises.rank();
    this.daysKnown = rises.known;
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

  private read(history: Series, days: Days, position: number, lags: Int32Array, noise: number): Days {
    for (let day = 0; day < lags.length; day++) days.values[day] = this.smoothing.at(position - lags[day]!, history);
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
