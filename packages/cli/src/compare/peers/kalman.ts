const [LEVEL_NOISE, TREND_NOISE, READING_NOISE, START_VARIANCE] = [1, 0.1, 10, 1000];
/** With fewer points, Dynamo uses the last value. */
const LEAST_POINTS = 5;

/** The Kalman filter of Dynamo's planner, on a level and a trend, with its defaults. */
export class Kalman {
  private points = 0;
  private level = 0;
  private trend = 0;
  private levelVariance = START_VARIANCE;
  private trendVariance = START_VARIANCE;
  private covariance = 0;

  /** Takes one interval's demand, and forecasts the next. */
  next(value: number): number {
    // The zeros before the first demand are skipped.
    if (this.points === 0 && value === 0) return 0;
    if (this.points++ === 0) this.level = value;
    else this.update(value);
    return this.points < LEAST_POINTS ? value : Math.max(0, this.level + this.trend);
  }

  private update(value: number): void {
    this.level += this.trend;
    this.levelVariance += 2 * this.covariance + this.trendVariance + LEVEL_NOISE;
    this.covariance += this.trendVariance;
    this.trendVariance += TREND_NOISE;

    const error = value - this.level;
    const levelGain = this.levelVariance / (this.levelVariance + READING_NOISE);
    const trendGain = this.covariance / (this.levelVariance + READING_NOISE);
    this.level += levelGain * error;
    this.trend += trendGain * error;
    this.trendVariance -= trendGain * this.covariance;
    this.covariance *= 1 - levelGain;
    this.levelVariance *= 1 - levelGain;
  }
}
