import type { Series } from '../contracts/predictor.js';

export type SavedRing = { last: number; values: Float32Array };

/** The newest `capacity` steps of a series, with NaN in gaps. */
export class Ring implements Series {
  /** The oldest step that was given a value, as far as the ring reaches. Above `last` while it is empty. */
  first = 1;
  last = 0;
  private readonly values: Float32Array;

  constructor(readonly capacity: number) {
    this.values = new Float32Array(capacity).fill(NaN);
  }

  /** Bound, so that it can be lent without the methods that write. */
  readonly at = (step: number): number => (step < this.first || step > this.last ? NaN : this.values[this.slot(step)]!);

  /** Makes `step` the newest, by opening a gap or by forgetting what came after it. */
  moveTo(step: number): void {
    const wasEmpty = this.first > this.last;
    const from = Math.min(this.last, step) + 1;
    const count = wasEmpty ? 0 : Math.min(Math.abs(step - this.last), this.capacity);
    for (let i = 0; i < count; i++) this.values[this.slot(from + i)] = NaN;
    const isEmpty = wasEmpty || step < this.first || count === this.capacity;
    this.first = isEmpty ? step + 1 : Math.max(this.first, step - this.capacity + 1);
    this.last = step;
  }

  /** A step older than the ring reaches is left out. */
  set(step: number, value: number): void {
    if (step > this.last || this.first > this.last) this.moveTo(step);
    if (step <= this.last - this.capacity) return;
    this.values[this.slot(step)] = value;
    this.first = Math.min(this.first, step);
  }

  save(): SavedRing {
    const values = new Float32Array(this.last - this.first + 1);
    const older = this.values.subarray(this.slot(this.first)).subarray(0, values.length);
    values.set(older);
    values.set(this.values.subarray(0, values.length - older.length), older.length);
    return { last: this.last, values };
  }

  /** A copy of the steps from `from` up to and including `to`, as far as it holds them. */
  slice(from: number, to: number): SavedRing {
    const [first, last] = [Math.max(from, this.first), Math.min(to, this.last)];
    return { last, values: Float32Array.from({ length: last - first + 1 }, (_, i) => this.at(first + i)) };
  }

  restore({ last, values }: SavedRing): this {
    values.forEach((value, i) => this.set(last - values.length + 1 + i, value));
    return this;
  }

  private slot(step: number): number {
    const slot = step % this.capacity;
    return slot < 0 ? slot + this.capacity : slot;
  }
}
