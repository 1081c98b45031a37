import { DAY_MS, HOUR_MS, MINUTE_MS, type Series } from '@prescale/core';
import { DAYS_BACK } from './day-lags.js';
import { rootAt } from './root-at.js';
import { Window } from './window.js';

/** A centred moving mean of the roots of the last two weeks. */
export interface Smoothing {
  /** How many steps it reaches to either side. */
  readonly halfWidth: number;
  /** Takes in the position `at`, which is the newest of `roots`. */
  push(at: number, roots: Window): void;
  /** Takes in all up to the position `at` from the history, in which `origin` is the step at position 0. */
  resume(at: number, history: Series, origin: number): void;
  /** The mean around a position, or NaN if it is not known. */
  at(position: number, history: Series): number;
}

const halfWidthOf = (stepMs: number, minutes: number): number => Math.floor((minutes * MINUTE_MS) / stepMs / 2);

/** Over a few minutes. It is worked out when asked for: kept, it would be half as large as the history itself. */
export class NarrowSmoothing implements Smoothing {
  readonly halfWidth: number;
  private newest = -1;

  /** `origin` is the step at position 0. */
  constructor(
    stepMs: number,
    minutes: number,
    private origin: number,
  ) {
    this.halfWidth = halfWidthOf(stepMs, minutes);
  }

  push(at: number): void {
    this.newest = at - this.halfWidth;
  }

  resume(at: number, _: Series, origin: number): void {
    this.origin = origin;
    this.push(at);
  }

  at(position: number, history: Series): number {
    const { halfWidth, origin } = this;
    if (position < 0 || position > this.newest) return NaN;
    let sum = 0;
    let count = 0;
    for (let step = origin + Math.max(0, position - halfWidth); step <= origin + position + halfWidth; step++) {
      const root = rootAt(history, step);
      if (Number.isNaN(root)) continue;
      sum += root;
      count++;
    }
    return Math.fround(sum / count);
  }
}

/** Over longer. It changes slowly, so it is kept only at every few steps. */
export class WideSmoothing implements Smoothing {
  readonly halfWidth: number;
  private readonly stride: number;
  private readonly means: Window;
  private newest = -1;

  constructor(stepMs: number, minutes: number) {
    this.halfWidth = halfWidthOf(stepMs, minutes);
    this.stride = Math.max(1, Math.floor(this.halfWidth / 3));
    this.means = new Window(Math.ceil((DAYS_BACK.at(-1)! * DAY_MS + 3 * HOUR_MS) / stepMs / this.stride) + 8);
  }

  push(at: number, roots: Window): void {
    const centre = at - this.halfWidth;
    if (centre % this.stride !== 0) return;
    this.means.set(centre / this.stride, roots.mean(centre - this.halfWidth, at));
    this.newest = centre;
  }

  resume(at: number, history: Series, origin: number): void {
    const roots = new Window(2 * this.halfWidth + 1);
    const reach = this.means.length * this.stride + roots.length;
    for (let position = Math.max(0, at - reach); position <= at; position++) {
      roots.set(position, rootAt(history, origin + position));
      this.push(position, roots);
    }
  }

  at(position: number): number {
    const { stride, means } = this;
    if (position > this.newest) return NaN;
    if (stride === 1) return means.get(position);
    const slot = Math.floor(position / stride);
    const before = means.get(slot);
    const share = position / stride - slot;
    return share === 0 ? before : before + share * (means.get(slot + 1) - before);
  }
}
