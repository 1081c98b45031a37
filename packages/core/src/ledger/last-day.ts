import { DAY_MS, MINUTE_MS } from '../time/duration.js';

const SLOT_MS = 10 * MINUTE_MS;
const SLOTS = DAY_MS / SLOT_MS;
const FIELDS = 3;

/** The busiest tick of ten minutes, in replicas. What is unknown is NaN. */
export interface DayPoint {
  readonly time: number;
  /** The replicas that the demand would fill. */
  readonly load: number;
  /** Those that were ready. */
  readonly withPrescale: number;
  readonly without: number;
}

export type SavedDay = { newest: number; values: Float32Array };

/** A workload's last day, for a chart. It takes under 2 kB. */
export class LastDay {
  private newest: number;
  private readonly values: Float32Array;

  constructor(saved?: SavedDay) {
    this.newest = saved?.newest ?? 0;
    this.values = saved?.values.slice() ?? new Float32Array(SLOTS * FIELDS).fill(NaN);
  }

  note({ time, load, withPrescale, without }: DayPoint): void {
    const slot = Math.floor(time / SLOT_MS);
    // Whichever way the clock has gone, the slots in between are of another day.
    const [low, high] = slot > this.newest ? [this.newest, slot] : [slot, this.newest];
    for (let stale = Math.max(low, high - SLOTS) + 1; stale <= high; stale++)
      this.values.fill(NaN, placeOf(stale), placeOf(stale) + FIELDS);
    this.newest = slot;
    const held = this.values[placeOf(slot)]!;
    if (Number.isNaN(held) || load > held) this.values.set([load, withPrescale, without], placeOf(slot));
  }

  /** Oldest first. Each `time` is the start of its ten minutes. */
  points(): DayPoint[] {
    return Array.from({ length: SLOTS }, (_, i) => {
      const slot = this.newest - SLOTS + 1 + i;
      const [load = NaN, withPrescale = NaN, without = NaN] = this.values.subarray(placeOf(slot));
      return { time: slot * SLOT_MS, load, withPrescale, without };
    });
  }

  save(): SavedDay {
    return { newest: this.newest, values: this.values };
  }
}

const placeOf = (slot: number): number => (((slot % SLOTS) + SLOTS) % SLOTS) * FIELDS;
