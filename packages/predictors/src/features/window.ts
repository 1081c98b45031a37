import type { Tape } from './tape.js';

/** The newest values of a series, by position. It does not know which are stale: the caller keeps within reach. */
export class Window {
  private readonly values: Float32Array;

  constructor(readonly length: number) {
    this.values = new Float32Array(length).fill(NaN);
  }

  /** NaN before position 0. */
  get(position: number): number {
    return position < 0 ? NaN : this.values[(position | 0) % this.length]!;
  }

  set(position: number, value: number): void {
    if (position >= 0) this.values[(position | 0) % this.length] = value;
  }

  visit(tape: Tape): void {
    tape.array(this.values);
  }

  /** The mean of the known values from `from` to `to`, or NaN if there are none. */
  mean(from: number, to: number): number {
    const { values, length } = this;
    let sum = 0;
    let count = 0;
    for (let position = Math.max(0, from), slot = (position | 0) % length; position <= to; position++) {
      const value = values[slot]!;
      if (++slot === length) slot = 0;
      if (Number.isNaN(value)) continue;
      sum += value;
      count++;
    }
    return sum / count;
  }
}
