import { DAYS_BACK } from './day-lags.js';

export const WEEK = 7;
const LAST_WEEK = 6;
const WEEK_BEFORE = 7;

/** One time of day on each of `DAYS_BACK`, with NaN for the days that are not known. */
export class Days {
  readonly values = DAYS_BACK.map(() => NaN);
  /** The known values of the last week, lowest first, as of `rank`. */
  private readonly sorted = this.values.slice(0, WEEK);
  private count = 0;

  get known(): number {
    return this.count;
  }

  get median(): number {
    const { sorted, count } = this;
    return count === 0 ? NaN : (sorted[(count - 1) >> 1]! + sorted[count >> 1]!) / 2;
  }

  get highest(): number {
    return this.count === 0 ? NaN : this.sorted[this.count - 1]!;
  }

  rank(): void {
    const { values, sorted } = this;
    let count = 0;
    for (let day = 0; day < WEEK; day++) {
      const value = values[day]!;
      if (Number.isNaN(value)) continue;
      let i = count++;
      for (; i > 0 && sorted[i - 1]! > value; i--) sorted[i] = sorted[i - 1]!;
      sorted[i] = value;
    }
    this.count = count;
  }

  /**
   * Ranks the days, and pulls in one that stands alone: a one-off spike or outage is not expected again. It takes
   * a second day to make a pattern, or for last week's day, the week before.
   */
  rankWithoutOneOffs(noise: number): void {
    this.rank();
    const { values, sorted, count } = this;
    if (count < 3) return;
    const slack = noise + (sorted[count - 2]! - sorted[1]!) / 2;
    const lowest = sorted[1]! - slack;
    const highest = sorted[count - 2]! + slack;
    if (sorted[0]! >= lowest && sorted[count - 1]! <= highest) return;
    for (let day = 0; day < WEEK; day++) {
      const witness = day === LAST_WEEK && !Number.isNaN(values[WEEK_BEFORE]) ? values[WEEK_BEFORE]! : sorted[1]!;
      values[day] = Math.max(Math.min(lowest, witness), Math.min(Math.max(highest, witness), values[day]!));
    }
    sorted[0] = Math.max(sorted[0]!, lowest);
    sorted[count - 1] = Math.min(sorted[count - 1]!, highest);
  }
}
