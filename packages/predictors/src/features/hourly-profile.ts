import { HOUR_MS, MINUTE_MS } from '@prescale/core';
import type { Tape } from './tape.js';

/** The share of a slot that each new hour replaces. */
const RATE = 0.06;

/** How each minute of the hour usually stands to the level around it: the mark of cron jobs and hourly batches. */
export class HourlyProfile {
  private readonly slots: Float64Array;
  private readonly baseRate: number;

  /** A step that does not divide the hour gets one slot, and so no profile. */
  constructor(stepMs: number) {
    this.slots = new Float64Array(HOUR_MS % stepMs === 0 ? HOUR_MS / stepMs : 1);
    this.baseRate = 1 - 0.5 ** (stepMs / (2 * MINUTE_MS));
  }

  /** `bound` keeps one surge from being expected back every hour. */
  learn(at: number, deviation: number, bound: number): void {
    const slot = at % this.slots.length;
    if (!Number.isNaN(deviation)) {
      this.slots[slot]! += RATE * Math.max(-bound, Math.min(bound, deviation - this.slots[slot]!));
    }
  }

  /** The profile as `base` would have averaged it, up to `at`. */
  baseAt(at: number): number {
    let average = 0;
    for (let back = 8; back >= 0; back--) {
      average += (back === 8 ? 1 : this.baseRate) * (this.valueAt(at + 8 * this.slots.length - back) - average);
    }
    return average;
  }

  visit(tape: Tape): void {
    tape.array(this.slots);
  }

  valueAt(at: number): number {
    return this.slots[at % this.slots.length]!;
  }
}
