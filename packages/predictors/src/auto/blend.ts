import { type Forecast, PendingForecasts, type SaveOccasion } from '@prescale/core';
import { Coverage, type SavedCoverage } from './coverage.js';
import { type SavedStandings, Standings } from './standings.js';

export type SavedBlend = {
  pending: PendingForecasts['values'] | undefined;
  standings: SavedStandings[];
  coverages: SavedCoverage[];
};

/** The members' forecasts at one tick, with `undefined` for those that have none. */
export type Forecasts = readonly (Forecast['values'] | undefined)[];

/** Blends the members' forecasts for one horizon, and learns from what then came. */
export class Blend {
  /** For each quantile. */
  private readonly standings: Standings[];
  private readonly coverages: Coverage[];
  /** Each forecast has a `part` for each quantile. */
  private readonly pending: PendingForecasts;
  /** The weighted mean, that mean after the correction of coverage, and then each member's value. */
  private readonly part: number;

  constructor(
    stepMs: number,
    private readonly horizon: number,
    quantiles: readonly number[],
    priors: readonly number[],
    saved?: SavedBlend,
  ) {
    this.standings = quantiles.map((quantile, q) => new Standings(stepMs, quantile, priors, saved?.standings[q]));
    this.coverages = quantiles.map((quantile, q) => new Coverage(stepMs, quantile, saved?.coverages[q]));
    this.part = 2 + priors.length;
    this.pending = new PendingForecasts(horizon, quantiles.length * this.part, saved?.pending);
  }

  /** The standings at the median. */
  get median(): Standings {
    return this.standings[0]!;
  }

  /**
   * The quantiles for one horizon after `step`, from the forecasts' rows at index `h`. One member must have one. No band is
   * widened past `widest`.
   */
  combine(step: number, forecasts: Forecasts, h: number, widest: number): number[] {
    const { standings, coverages } = this;
    const pending = this.pending.values;
    let at = this.pending.add(step + this.horizon);
    const blended: number[] = [];
    for (let q = 0; q < standings.length; q++, at += this.part) {
      for (let m = 0; m < forecasts.length; m++) pending[at + 2 + m] = forecasts[m]?.[h]![q] ?? NaN;
      const mean = (pending[at] = standings[q]!.mean(pending, at + 2));
      const widened = q === 0 ? mean : Math.min(coverages[q]!.correct(mean, blended[0]!), Math.max(mean, widest));
      const corrected = Math.max(blended[q - 1] ?? 0, widened);
      blended.push((pending[at + 1] = corrected));
    }
    return blended;
  }

  /**
   * Learns from the forecast that was made for `step`, if there was one that has not been learned from. It counts for
   * as many `steps` as lie between two forecasts.
   */
  settle(step: number, actual: number, steps = 1): void {
    const { standings, coverages } = this;
    const pending = this.pending.values;
    let at = this.pending.take(step);
    if (at === undefined || Number.isNaN(actual)) return;
    const median = pending[at]!;
    for (let q = 0; q < standings.length; q++, at += this.part) {
      standings[q]!.score(actual, pending[at]!, pending, at + 2, steps);
      if (q > 0) coverages[q]!.score(actual, pending[at + 1]!, pending[at]!, median, steps);
    }
  }

  /** Forecasts that await their score are most of what changes between two saves, and expire within their horizon. */
  save(occasion?: SaveOccasion): SavedBlend {
    const [standings, coverages] = [this.standings.map((one) => one.save()), this.coverages.map((one) => one.save())];
    return { pending: occasion === 'routine' ? undefined : this.pending.values, standings, coverages };
  }
}
