import type { Capacity } from '../contracts/backend.js';
import { HPA_SYNC_MS, HpaController } from '../hpa/hpa-controller.js';
import { SECOND_MS } from '../time/duration.js';

/** The time between two ticks, with the load at its start. */
export interface Stretch {
  readonly from: number;
  readonly lengthMs: number;
  readonly load: number;
}

/** An HPA on paper. It asks for what the real one does, where that is read, and otherwise for the load at `target`. */
export class PaperHpa {
  private controller = new HpaController({ averageValue: 1 });
  private holdMs: number | undefined;

  /** The count at the end of a stretch that began with `count`. */
  play(
    count: number,
    stretch: Stretch,
    target: number,
    floor: number,
    { max = Infinity, autoscaler }: Capacity,
  ): number {
    if (autoscaler && autoscaler.holdMs !== this.holdMs) {
      this.holdMs = autoscaler.holdMs;
      const scaleDown = { stabilizationWindowSeconds: this.holdMs / SECOND_MS };
      this.controller = new HpaController({ averageValue: 1, behavior: { scaleDown } });
    }
    const asks = autoscaler?.asks ?? stretch.load / target;
    let now = Math.max(count, floor);
    // On one load, only a rise that is held back by the rate limit goes further at the next sync.
    for (let atMs = 0, before = -1; now > before && atMs < stretch.lengthMs; atMs += HPA_SYNC_MS) {
      before = now;
      now = Math.min(max, this.controller.sync(stretch.from + atMs, now, asks, floor));
    }
    return now;
  }
}
