import type { Series } from '../contracts/predictor.js';
import { SPAN_MS } from '../history/recording.js';
import { Ring } from '../history/ring.js';
import { MINUTE_MS } from '../time/duration.js';

const SLOT_MS = 30 * MINUTE_MS;
/** Two days of half hours. A history with fewer has not shown its range yet. */
const SLOTS_TO_KNOW = 96;

/** The highest believed value of each half hour, or of each step if that is longer. It follows from the history alone. */
export class Peaks {
  readonly stepsASlot: number;
  /** The slots that are over, by number. */
  readonly slots: Ring;
  /** The highest of them all, and the newest that has a value. NaN before there is one. */
  highest = NaN;
  recent = NaN;
  private known = 0;
  private open: number;

  constructor(
    private readonly believed: Series,
    stepMs: number,
    readonly first: number,
  ) {
    this.stepsASlot = Math.ceil(SLOT_MS / stepMs);
    this.slots = new Ring(Math.ceil(SPAN_MS / stepMs / this.stepsASlot));
    this.open = Math.floor(first / this.stepsASlot);
  }

  get showRange(): boolean {
    return this.known >= SLOTS_TO_KNOW;
  }

  /** Closes the slots that lie before `step`, and says whether there were any. */
  advance(step: number): boolean {
    const { slots, stepsASlot } = this;
    const slot = Math.floor(step / stepsASlot);
    if (slot <= this.open) return false;
    let mustRecount = false;
    for (this.open = Math.max(this.open, slot - slots.capacity); this.open < slot; this.open++) {
      const peak = highestIn(this.believed, this.open * stepsASlot, (this.open + 1) * stepsASlot - 1);
      const leaving = slots.at(this.open - slots.capacity);
      slots.set(this.open, peak);
      mustRecount ||= leaving === this.highest;
      this.known += +!Number.isNaN(peak) - +!Number.isNaN(leaving);
      if (Number.isNaN(peak)) continue;
      this.recent = peak;
      if (!(this.highest >= peak)) this.highest = peak;
    }
    if (mustRecount) this.highest = highestIn(slots, slots.first, slots.last);
    return true;
  }

  /** The highest value before `step`, with the slot that is under way. */
  highestBefore(step: number): number {
    const open = highestIn(this.believed, this.open * this.stepsASlot, step - 1);
    return this.highest >= open || Number.isNaN(open) ? this.highest : open;
  }
}

/** NaN if there is no value from `from` up to and including `to`. */
export function highestIn(series: Series, from: number, to: number): number {
  let highest = NaN;
  for (let step = from; step <= to; step++) {
    const value = series.at(step);
    if (value > highest || Number.isNaN(highest)) highest = value;
  }
  return highest;
}
