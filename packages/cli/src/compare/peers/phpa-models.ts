import { roundUp } from './steps.js';

/** One of Predictive HPA's models, which forecast replica counts rather than demand. */
export interface CountModel {
  /** Takes the HPA's proposal at one sync, or NaN if there was none, and gives the forecast, or 0 if there is none. */
  next(count: number): number;
}

/** Least squares over the newest `historySize` counts, read `lookAhead` syncs ahead. */
export class LinearModel implements CountModel {
  private readonly points: { sync: number; count: number }[] = [];
  private now = 0;
  // Sums over the points, with x as a point's age. They are whole numbers, so they never drift.
  private x = 0;
  private y = 0;
  private xx = 0;
  private xy = 0;

  constructor(
    private readonly historySize: number,
    private readonly lookAhead: number,
  ) {}

  next(count: number): number {
    const { points } = this;
    this.now++;
    this.xx += 2 * this.x + points.length;
    this.xy += this.y;
    this.x += points.length;
    if (Number.isNaN(count)) return 0;
    this.y += count;
    if (points.push({ sync: this.now, count }) > this.historySize) {
      const oldest = points.shift()!;
      const age = this.now - oldest.sync;
      this.x -= age;
      this.xx -= age * age;
      this.y -= oldest.count;
      this.xy -= age * oldest.count;
    }
    const [{ x, y, xx, xy }, size] = [this, points.length];
    const slope = size > 1 ? (size * xy - x * y) / (size * xx - x * x) : 0;
    return roundUp(Math.max(0, (y - slope * x) / size - slope * this.lookAhead));
  }
}

/** The share of each error that goes to the level, the trend and the season. */
type Smoothing = Readonly<Record<'alpha' | 'beta' | 'gamma', number>>;

/** Additive Holt-Winters smoothing, from given start values. */
export class HoltWinters {
  private slot = 0;

  constructor(
    private readonly smoothing: Smoothing,
    public level: number,
    public trend: number,
    readonly season: Float64Array,
  ) {}

  /** Takes a value and forecasts the next. A gap moves the season on, and teaches nothing. */
  next(value: number): number {
    const { smoothing, level, trend, season, slot } = this;
    if (!Number.isNaN(value)) {
      this.level = smoothing.alpha * (value - season[slot]!) + (1 - smoothing.alpha) * (level + trend);
      this.trend = smoothing.beta * (this.level - level) + (1 - smoothing.beta) * trend;
      season[slot] = smoothing.gamma * (value - level - trend) + (1 - smoothing.gamma) * season[slot]!;
    }
    this.slot = slot + 1 < season.length ? slot + 1 : 0;
    return this.level + this.trend + season[this.slot]!;
  }
}

/** Forecasts one sync ahead. The start values are ours, not statsmodels': the first season, about its own mean. */
export class HoltWintersModel implements CountModel {
  private readonly firstSeason: number[] = [];
  private smoother: HoltWinters | undefined;
  private points = 0;

  constructor(
    private readonly seasonalPeriods: number,
    private readonly smoothing: Smoothing,
  ) {}

  next(count: number): number {
    if (!Number.isNaN(count)) this.points++;
    if (!this.smoother) {
      if (this.firstSeason.push(count) === this.seasonalPeriods) this.smoother = this.start();
      return 0;
    }
    const forecast = this.smoother.next(count);
    const neededPoints = Math.max(2 * this.seasonalPeriods, 10 + 2 * Math.floor(this.seasonalPeriods / 2));
    return this.points < neededPoints ? 0 : roundUp(Math.max(0, forecast));
  }

  private start(): HoltWinters {
    const known = this.firstSeason.filter((count) => count >= 0);
    const level = known.reduce((mean, count) => mean + count / known.length, 0);
    const season = Float64Array.from(this.firstSeason, (count) => count - level || 0);
    return new HoltWinters(this.smoothing, level, 0, season);
  }
}
