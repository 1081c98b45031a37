import type { Sample, TimeRange } from '../contracts/source.js';
import type { Storable } from '../contracts/store.js';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../time/duration.js';
import { Ring, type SavedRing } from './ring.js';
import { shelve, type Shelved, unshelve } from './shelf.js';

/** What the keys of recordings begin with, in a loop's memory. */
export const HISTORY_PREFIX = 'history/';
export const SPAN_MS = 28 * DAY_MS;
const RETRY_LOAD_MS = 5 * MINUTE_MS;
const LARGEST_FLOAT32 = 3.4e38;

export type SavedRecording = {
  id: string;
  stepMs: number;
  revision: number;
  seen?: number;
  unloaded?: number;
  ring: SavedRing;
  changed?: number;
  shelf?: readonly Shelved[];
};

/** A loop may tick faster than this, but what it remembers does not get finer: patterns and leads span minutes. */
export const historyStepMs = (intervalMs: number): number => Math.max(intervalMs, MINUTE_MS);

/** When to ask again for a history that failed to load. `jitter` is from 0 to 1. */
export const retryLoadAt = (now: number, jitter: number, askedMs = 0): number =>
  now + Math.max(RETRY_LOAD_MS * (1 - jitter / 2), Math.min(askedMs, HOUR_MS));

/** The part of a sample that is learned. */
export const learnedOf = ({ value, offered }: Pick<Sample, 'value' | 'offered'>): number =>
  isMeasurement(offered) ? offered : value;

/** Whether a value can be demand. */
export const isMeasurement = (value: unknown): value is number =>
  typeof value === 'number' && value >= 0 && value < LARGEST_FLOAT32;

/**
 * The past of one source as it was measured, and the part of it that is still to be loaded from that source. Nobody can
 * tell which of two clocks or two queries is the mistake, so what a change of either pushes out is shelved, not dropped.
 */
export class Recording {
  readonly ring: Ring;
  private rewrites = 0;
  /** The step of the previous tick. */
  private seen: number | undefined;
  /** The oldest step that the loop did not see for itself. */
  private unloaded: number | undefined;
  private retryAt = -Infinity;
  /** The oldest step that has been filled in or taken out since `takeChange`. */
  private changed = Infinity;
  private shelf: readonly Shelved[] = [];

  constructor(
    readonly id: string,
    readonly stepMs: number,
    saved?: Storable,
  ) {
    this.ring = new Ring(Math.ceil(SPAN_MS / stepMs));
    const old = saved as SavedRecording | undefined;
    if (!old) return;
    this.shelf = old.shelf ?? [];
    if (old.id === id && old.stepMs === stepMs) {
      this.ring.restore(old.ring);
      [this.rewrites, this.seen, this.unloaded] = [old.revision, old.seen, old.unloaded];
      this.changed = old.changed ?? Infinity;
    } else {
      this.shelf = shelve(this.shelf, asShelved(old, old.ring, 0));
      this.changed = -Infinity;
    }
  }

  get revision(): string {
    return `${this.rewrites} ${this.id}`;
  }

  /** Notes a tick, and any stretch before it that went unseen: a start, a pause or a jump of the clock. */
  tick(now: number): void {
    const [step, seen] = [this.stepOf(now), this.seen];
    this.seen = step;
    if (seen === undefined) {
      this.unloaded = -Infinity;
      this.putBack(step, 0);
    } else if (step < seen - 1 || step > seen + 1) {
      this.jump(step, step - seen - 1);
    } else if (step > seen && this.shelf.length > 0) {
      this.shelf = this.shelf
        .map((piece) => ({ ...piece, leftMs: piece.leftMs - this.stepMs }))
        .filter(({ leftMs }) => leftMs > 0);
    }
  }

  /** Gives the time that it was recorded for: never ahead of the clock, or behind a value that is there already. */
  record(sample: Sample, now: number): number {
    const { ring, stepMs } = this;
    const measured = Math.min(sample.time, now);
    let step = Math.max(ring.last, this.stepOf(measured));
    while (step > this.stepOf(measured) && Number.isNaN(ring.at(step))) step = Math.min(step - 1, ring.last);
    ring.set(step, learnedOf(sample));
    return Math.max(measured, step * stepMs);
  }

  /** The oldest step that has changed since the last call, other than by `record`. */
  takeChange(): number {
    const { changed } = this;
    this.changed = Infinity;
    return changed;
  }

  /** `mayExist` says that the source failed to answer, so that its own history may yet fill this step. */
  recordGap(now: number, mayExist: boolean): void {
    const step = this.stepOf(now);
    if (step > this.ring.last) this.ring.moveTo(step);
    if (mayExist) this.unloaded ??= step;
  }

  /** What to ask the source for, if anything is due. */
  rangeToLoad(now: number): TimeRange | undefined {
    if (this.unloaded === undefined || now < this.retryAt) return undefined;
    const { stepMs } = this;
    const to = this.stepOf(now) - 1;
    const from = Math.max(this.unloaded, to - this.ring.capacity + 2);
    return from > to ? undefined : { from: from * stepMs, to: to * stepMs, stepMs };
  }

  loadFailed(now: number, jitter: number, askedMs?: number): void {
    this.retryAt = retryLoadAt(now, jitter, askedMs);
  }

  /** Fills gaps with the source's own history, and returns how many. */
  load(samples: readonly Sample[], range: TimeRange): number {
    const { ring } = this;
    const alreadyLent = ring.last;
    let [filled, rewritten] = [0, 0];
    for (const sample of samples) {
      const { time, value, partial } = sample;
      const step = this.stepOf(time);
      const isWanted = time >= range.from && time < range.to + this.stepMs && Number.isNaN(ring.at(step));
      if (!isWanted || !isMeasurement(value) || partial !== undefined) continue;
      ring.set(step, learnedOf(sample));
      this.changed = Math.min(this.changed, step);
      filled++;
      if (step <= alreadyLent) rewritten++;
    }
    // A model that missed a few minutes is better kept than made anew.
    if (rewritten * this.stepMs > HOUR_MS) this.rewrites++;
    this.unloaded = undefined;
    return filled;
  }

  save(): SavedRecording {
    const { id, stepMs, rewrites, seen, unloaded, changed, shelf } = this;
    return { id, stepMs, revision: rewrites, seen, unloaded, ring: this.ring.save(), changed, shelf };
  }

  /** The clock has moved `by` steps more than a tick takes. */
  private jump(step: number, by: number): void {
    const { ring } = this;
    this.shelf = this.shelf.map((piece) => ({ ...piece, jumped: piece.jumped + by }));
    if (by > 0) {
      this.unloaded ??= step - by;
      // After a short pause, what leaves is about to turn four weeks old by any clock.
      if (by * this.stepMs > HOUR_MS) this.takeOut(ring.slice(-Infinity, step - ring.capacity), by);
    } else {
      this.takeOut(ring.slice(step, Infinity), by);
      ring.moveTo(step - 1);
      this.rewrites++;
      [this.unloaded, this.retryAt, this.changed] = [-Infinity, -Infinity, -Infinity];
    }
    this.putBack(step, by);
  }

  private takeOut(values: SavedRing, jumped: number): void {
    this.shelf = shelve(this.shelf, asShelved(this, values, jumped));
  }

  /** Takes from the shelf what belongs before `step`. */
  private putBack(step: number, jump: number): void {
    const own = this.shelf.filter(({ id, stepMs }) => id === this.id && stepMs === this.stepMs);
    if (own.length === 0) return;
    this.ring.moveTo(Math.max(step - 1, Math.min(step, this.ring.last)));
    // The piece that was shelved first has the last word.
    const results = own
      .sort((a, b) => b.leftMs - a.leftMs)
      .map((piece) => unshelve(piece, this.ring, jump, step - jump));
    const others: readonly Shelved[] = this.shelf.filter((piece) => !own.includes(piece));
    this.shelf = results.flatMap(({ left }) => left).reduce(shelve, others);
    const changed = Math.min(...results.map(({ changed }) => changed));
    if (changed < Infinity) this.rewrites++;
    this.changed = Math.min(this.changed, changed);
  }

  private stepOf(time: number): number {
    return Math.floor(time / this.stepMs);
  }
}

function asShelved({ id, stepMs }: Pick<Shelved, 'id' | 'stepMs'>, ring: SavedRing, jumped: number): Shelved {
  return { id, stepMs, ring, jumped, leftMs: SPAN_MS };
}

/** One saved recording with the values of another, made without knowing of it, to fill in its gaps. */
export function withValuesOf(saved: SavedRecording, other: SavedRecording): SavedRecording {
  const pieces = [asShelved(other, other.ring, Infinity), ...(other.shelf ?? [])];
  return { ...saved, shelf: pieces.reduce(shelve, saved.shelf ?? []) };
}
