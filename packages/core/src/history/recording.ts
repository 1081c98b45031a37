import type { Sample, TimeRange } from '../contracts/source.js';
import type { Storable } from '../contracts/store.js';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../time/duration.js';
import { Ring, type SavedRing } from './ring.js';

const SPAN_MS = 28 * DAY_MS;
const RETRY_LOAD_MS = 5 * MINUTE_MS;
const LARGEST_FLOAT32 = 3.4e38;

type Saved = { id: string; stepMs: number; revision: number; seen?: number; unloaded?: number; ring: SavedRing };

/** A loop may tick faster than this, but what it remembers does not get finer: patterns and leads span minutes. */
export const historyStepMs = (intervalMs: number): number => Math.max(intervalMs, MINUTE_MS);

/** Whether a value can be demand. */
export const isMeasurement = (value: unknown): value is number =>
  typeof value === 'number' && value >= 0 && value < LARGEST_FLOAT32;

/** The past of one source, and the part of it that is still to be loaded from that source. */
export class Recording {
  readonly ring: Ring;
  private rewrites = 0;
  /** The step of the previous tick. */
  private seen: number | undefined;
  /** The oldest step that the loop did not see for itself. */
  private unloaded: number | undefined;
  private retryAt = -Infinity;

  constructor(
    private readonly id: string,
    readonly stepMs: number,
    saved?: Storable,
  ) {
    this.ring = new Ring(Math.ceil(SPAN_MS / stepMs));
    const old = saved as Saved | undefined;
    if (old?.id !== id || old.stepMs !== stepMs) return;
    this.ring.restore(old.ring);
    [this.rewrites, this.seen, this.unloaded] = [old.revision, old.seen, old.unloaded];
  }

  get revision(): string {
    return `${this.rewrites} ${this.id}`;
  }

  /** Notes a tick, and any stretch before it that went unseen: a start, a pause or a jump of the clock. */
  tick(now: number): void {
    const step = this.stepOf(now);
    const wentBack = this.seen !== undefined && step < this.seen - 1;
    if (wentBack) {
      this.ring.moveTo(step);
      this.rewrites++;
      this.retryAt = -Infinity;
    }
    if (this.seen === undefined || wentBack) this.unloaded = -Infinity;
    else if (step > this.seen + 1) this.unloaded ??= this.seen + 1;
    this.seen = step;
  }

  record({ time, value }: Sample, now: number): void {
    this.ring.set(this.stepOf(Math.min(time, now)), value);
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

  /** `jitter` is from 0 to 1. */
  loadFailed(now: number, jitter: number, askedMs = 0): void {
    this.retryAt = now + Math.max(RETRY_LOAD_MS * (1 - jitter / 2), Math.min(askedMs, HOUR_MS));
  }

  /** Fills gaps with the source's own history, and returns how many. */
  load(samples: readonly Sample[], range: TimeRange): number {
    const { ring } = this;
    const alreadyLent = ring.last;
    let [filled, rewritten] = [0, 0];
    for (const { time, value } of samples) {
      const step = this.stepOf(time);
      const isWanted = time >= range.from && time < range.to + this.stepMs && Number.isNaN(ring.at(step));
      if (!isWanted || !isMeasurement(value)) continue;
      ring.set(step, value);
      filled++;
      if (step <= alreadyLent) rewritten++;
    }
    // A model that missed a few minutes is better kept than made anew.
    if (rewritten * this.stepMs > HOUR_MS) this.rewrites++;
    this.unloaded = undefined;
    return filled;
  }

  save(): Saved {
    const { id, stepMs, rewrites, seen, unloaded } = this;
    return { id, stepMs, revision: rewrites, seen, unloaded, ring: this.ring.save() };
  }

  private stepOf(time: number): number {
    return Math.floor(time / this.stepMs);
  }
}
