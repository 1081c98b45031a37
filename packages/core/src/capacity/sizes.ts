import type { History } from '../contracts/predictor.js';
import { SPAN_MS } from '../history/recording.js';
import { Ring, type SavedRing } from '../history/ring.js';

export type SavedSizes = { stepMs: number; ring: SavedRing; rewrites: number };

/** How large the mean request was at each step, beside the workload's usual one. */
export class Sizes {
  private readonly ring: Ring;
  private rewrites = 0;

  constructor(
    readonly stepMs: number,
    saved?: SavedSizes,
  ) {
    this.ring = new Ring(Math.ceil(SPAN_MS / stepMs));
    if (!saved) return;
    this.rewrites = saved.rewrites;
    if (saved.stepMs === stepMs) this.ring.restore(saved.ring);
  }

  /** Steps that had no report get the size before them. */
  set(time: number, size: number): void {
    const { ring } = this;
    const step = Math.floor(time / this.stepMs);
    if (step < ring.last) ring.moveTo(step - 1);
    const last = ring.at(ring.last);
    if (last > 0) for (let gap = Math.max(ring.last + 1, step - ring.capacity); gap < step; gap++) ring.set(gap, last);
    ring.set(step, size);
  }

  /** Says that steps which were lent have changed. */
  rewritten(): void {
    this.rewrites++;
  }

  /** A history of requests, as one of work. */
  weigh(requests: History): History {
    const { ring } = this;
    const at = (step: number): number =>
      requests.at(step) * (ring.at(Math.max(ring.first, Math.min(ring.last, step))) || 1);
    return { ...requests, at, revision: `${requests.revision} work ${this.rewrites}` };
  }

  save(): SavedSizes {
    return { stepMs: this.stepMs, ring: this.ring.save(), rewrites: this.rewrites };
  }
}
