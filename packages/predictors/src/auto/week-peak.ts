import { DAY_MS, type History } from '@prescale/core';

/** The highest demand of today and the seven days before it. It follows from the history alone. */
export class WeekPeak {
  private from = NaN;
  private seen = NaN;
  private peak = 0;

  of(history: History): number {
    const { last, stepMs } = history;
    const day = Math.ceil(DAY_MS / stepMs);
    const from = (Math.floor(last / day) - 7) * day;
    if (from !== this.from) [this.from, this.seen, this.peak] = [from, from, 0];
    for (; this.seen < last; this.seen++) this.peak = Math.max(this.peak, history.at(this.seen) || 0);
    return Math.max(this.peak, history.at(last) || 0);
  }
}
