import { DAY_MS, type History, HOUR_MS, MINUTE_MS, type ModelSpec } from '@prescale/core';
import { createDayLags, type DayLags, DAYS } from './day-lags.js';
import { Window } from './window.js';

const BASE_HALF_LIFE = 2;
const LEVEL_HALF_LIVES = [5, 15, 45, 180, 720];
const PEAK_WINDOWS = [10, 60, 240];
const VOLATILITY_HALF_LIVES = [10, 60, 720];
const SEASON_WIDTHS = [5, 31];
const SEASON_FEATURES = 6;

const LEVELS_AT = 1;
const VOLATILITIES_AT = LEVELS_AT + LEVEL_HALF_LIVES.length;

export const FEATURES =
  2 + LEVEL_HALF_LIVES.length + PEAK_WINDOWS.length + VOLATILITY_HALF_LIVES.length + 2 * SEASON_FEATURES;

/**
 * Follows the square root of demand step by step, and describes the present for a forecast at each horizon. Every
 * feature is in the unit of that root, so a forecast does not depend on the metric's unit. Windows are in minutes.
 */
export class Tracker {
  /** The newest step taken in, counted from `origin`. */
  private at = -1;
  private readonly horizons: number[];
  /** The base, the slower levels, and the volatilities of each horizon. */
  private readonly averages: Float64Array;
  /** The averages before the newest step, whose value may still be replaced. */
  private readonly averagesBefore: Float64Array;
  private readonly roots: Window;
  private readonly bases: Window;
  private readonly seasons: { halfWidth: number; smooth: Window }[];
  private readonly rates: { base: number; levels: number[]; volatilities: number[] };
  private readonly peakSteps: number[];
  private readonly peaks = new Float64Array(PEAK_WINDOWS.length);
  private peaksAt = -1;
  private readonly dayLags: DayLags;

  constructor(
    spec: Omit<ModelSpec, 'quantiles'>,
    private readonly origin: number,
  ) {
    const stepMinutes = spec.stepMs / MINUTE_MS;
    const rate = (halfLife: number): number => 1 - 0.5 ** (stepMinutes / halfLife);
    this.horizons = spec.horizonsMs.map((horizonMs) => horizonMs / spec.stepMs);
    this.rates = {
      base: rate(BASE_HALF_LIFE),
      levels: LEVEL_HALF_LIVES.map(rate),
      volatilities: VOLATILITY_HALF_LIVES.map(rate),
    };
    this.peakSteps = PEAK_WINDOWS.map((minutes) => Math.ceil(minutes / stepMinutes));
    this.averages = new Float64Array(VOLATILITIES_AT + VOLATILITY_HALF_LIVES.length * this.horizons.length).fill(NaN);
    this.averagesBefore = this.averages.slice();

    const week = Math.ceil((DAYS * DAY_MS + 2 * HOUR_MS) / spec.stepMs) + this.horizons.at(-1)! + 2;
    this.roots = new Window(this.peakSteps.at(-1)! + 1);
    this.bases = new Window(week);
    this.seasons = SEASON_WIDTHS.map((minutes) => ({
      halfWidth: Math.floor(minutes / stepMinutes / 2),
      smooth: new Window(week),
    }));
    this.dayLags = createDayLags(spec);
  }

  /** The newest step taken in. */
  get last(): number {
    return this.origin + this.at;
  }

  /** A fast moving average of the root. A forecast is a change from this. NaN until there is a value. */
  get base(): number {
    return this.averages[0]!;
  }

  /** Takes in the history up to `step`. */
  advance(history: History, step: number): void {
    if (this.at >= 0 && !Object.is(Math.fround(Math.sqrt(history.at(this.last))), this.roots.get(this.at))) {
      this.averages.set(this.averagesBefore);
      this.at--;
    }
    while (this.last < step) {
      if (this.last === step - 1) this.averagesBefore.set(this.averages);
      this.push(Math.fround(Math.sqrt(history.at(this.last + 1))));
    }
  }

  /** Writes the features for the horizon at index `h` to `out`, from `offset` on. */
  describe(h: number, out: Float32Array, offset: number): void {
    const { averages, base, at } = this;
    let i = offset;
    out[i++] = this.roots.get(at) - base || 0;
    out[i++] = 0.1 * base;
    for (let k = 0; k < LEVEL_HALF_LIVES.length; k++) out[i++] = averages[LEVELS_AT + k]! - base;
    if (this.peaksAt !== at) this.findPeaks();
    for (let k = 0; k < PEAK_WINDOWS.length; k++) out[i++] = Math.max(this.peaks[k]! - base, 0);
    const volatilities = VOLATILITIES_AT + h * VOLATILITY_HALF_LIVES.length;
    for (let k = 0; k < VOLATILITY_HALF_LIVES.length; k++) out[i++] = averages[volatilities + k]! || 0;
    for (const season of this.seasons) {
      this.describeSeason(this.horizons[h]!, season, out, i);
      i += SEASON_FEATURES;
    }
  }

  private push(root: number): void {
    const { averages, rates, horizons } = this;
    const at = ++this.at;
    this.peaksAt = -1;
    this.roots.set(at, root);
    if (!Number.isNaN(root)) {
      follow(averages, 0, root, rates.base);
      for (let k = 0; k < rates.levels.length; k++) follow(averages, LEVELS_AT + k, root, rates.levels[k]!);
      for (let h = 0, i = VOLATILITIES_AT; h < horizons.length; h++) {
        const change = Math.abs(root - this.bases.get(at - horizons[h]!));
        for (const rate of rates.volatilities) follow(averages, i++, change, rate);
      }
    }
    this.bases.set(at, Number.isNaN(root) ? NaN : averages[0]!);
    for (const { halfWidth, smooth } of this.seasons) smooth.set(at - halfWidth, this.meanRoot(2 * halfWidth + 1));
  }

  private meanRoot(steps: number): number {
    let sum = 0;
    let count = 0;
    for (let back = 0; back < steps; back++) {
      const root = this.roots.get(this.at - back);
      if (Number.isNaN(root)) continue;
      sum += root;
      count++;
    }
    return sum / count;
  }

  private findPeaks(): void {
    let peak = 0;
    for (let k = 0, back = 0; k < this.peakSteps.length; k++) {
      for (; back < this.peakSteps[k]!; back++) {
        const root = this.roots.get(this.at - back);
        if (root > peak) peak = root;
      }
      this.peaks[k] = peak;
    }
    this.peaksAt = this.at;
  }

  /** Where demand stood at the target's time on earlier days, and how far it had risen to get there. */
  private describeSeason(horizon: number, season: Tracker['seasons'][number], out: Float32Array, i: number): void {
    const lags = this.dayLags(this.last + horizon);
    let [count, yesterday, lastWeek] = [0, 0, 0];
    for (let day = 0; day < DAYS; day++) {
      const then = this.at - lags[day]!;
      if (then + horizon > this.at - season.halfWidth) continue;
      const level = season.smooth.get(then + horizon);
      const rise = level - this.bases.get(then);
      if (Number.isNaN(rise)) continue;
      if (day === 0) yesterday = rise;
      if (day === DAYS - 1) lastWeek = rise;
      insertSorted(LEVELS, count, level);
      insertSorted(RISES, count++, rise);
    }
    const gap = count === 0 ? 0 : median(LEVELS, count) - this.base;
    out[i] = yesterday;
    out[i + 1] = lastWeek;
    out[i + 2] = count === 0 ? 0 : median(RISES, count);
    out[i + 3] = count === 0 ? 0 : RISES[count - 1]!;
    out[i + 4] = gap;
    out[i + 5] = Math.max(gap, 0);
  }
}

const LEVELS = new Float64Array(DAYS);
const RISES = new Float64Array(DAYS);

/** Moves an exponential average towards a value. It starts at the first value, and ignores NaN. */
function follow(averages: Float64Array, index: number, value: number, rate: number): void {
  if (Number.isNaN(value)) return;
  const average = averages[index]!;
  averages[index] = Number.isNaN(average) ? value : average + rate * (value - average);
}

function insertSorted(sorted: Float64Array, count: number, value: number): void {
  let i = count;
  for (; i > 0 && sorted[i - 1]! > value; i--) sorted[i] = sorted[i - 1]!;
  sorted[i] = value;
}

function median(sorted: Float64Array, count: number): number {
  return (sorted[(count - 1) >> 1]! + sorted[count >> 1]!) / 2;
}
