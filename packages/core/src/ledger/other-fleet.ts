import type { Capacity } from '../contracts/backend.js';
import { PaperFleet, type SavedFleet } from '../fleet/paper-fleet.js';
import type { Baseline } from '../frame/ledger.js';
import { nextFloor } from '../hpa/step-down.js';
import { PaperHpa, type Stretch } from './paper-hpa.js';

/** A fleet over one stretch: what it was billed for, and what was ready at the end. */
export interface Held {
  readonly billed: number;
  readonly ready: number;
  readonly hourlyCost?: number;
}

export type SavedOther = { fleet: SavedFleet; twin: SavedFleet; floor: number };

/** The choice that was not taken, on paper: prescale in shadow mode, and the baseline in active mode. */
export class OtherFleet {
  private readonly fleet: PaperFleet;
  /** The real counts on paper, which show where real replicas are later than paper ones would be. */
  private readonly twin: PaperFleet;
  private floor: number;
  private hpa = new PaperHpa();

  constructor({ fleet, twin, floor }: SavedOther) {
    [this.fleet, this.twin, this.floor] = [PaperFleet.restore(0, fleet), PaperFleet.restore(0, twin), floor];
  }

  /** Both choices start from what is there. */
  static beside({ requested, desired, ready }: Capacity, now: number, bootMs: number): OtherFleet {
    const fleet = new PaperFleet(bootMs, Math.min(ready, desired));
    fleet.scaleTo(desired, now);
    return new OtherFleet({ fleet: fleet.save(), twin: fleet.save(), floor: requested });
  }

  /** What would have run had prescale set `ours` at the start of the stretch. */
  countWith(ours: number, baseline: Baseline, stretch: Stretch, real: Capacity): number {
    if (baseline.kind === 'fixed') return ours;
    const before = this.fleet.requested;
    this.floor = nextFloor(this.floor, ours);
    // The autoscaler runs what it really did whatever the floor. All that is played is how it keeps what the floor added.
    const kept = Math.min(before, this.hpa.play(before, stretch, baseline.target, this.floor, real));
    return Math.max(this.floor, real.desired, kept);
  }

  /** What would have run without prescale. */
  countWithout(baseline: Baseline, stretch: Stretch, real: Capacity): number {
    if (baseline.kind === 'fixed') return baseline.replicas;
    return this.hpa.play(this.fleet.requested, stretch, baseline.target, baseline.minReplicas, real);
  }

  /** Runs `count` beside the real fleet. A tick does not show when in its stretch an order came, so both date from its start. */
  hold(count: number, real: Capacity, { from, lengthMs }: Stretch, bootMs: number): { real: Held; other: Held } {
    const { fleet, twin } = this;
    fleet.leadMs = twin.leadMs = bootMs;
    fleet.scaleTo(count, from);
    twin.scaleTo(real.desired, from);
    // Half a stretch on, so that a timer's few milliseconds do not make a boot one tick longer.
    const end = from + 1.5 * lengthMs - 1;
    const [onPaper, expected] = [fleet.readyAt(end), twin.readyAt(end)];
    const ready = real.readyIsAssumed ? expected : real.ready;
    // Replicas that both ordered come as early or as late for both, so a stockout or a warm node favours neither.
    const shifted = onPaper >= expected ? onPaper + ready - expected : Math.min(onPaper, ready);
    return { real: { billed: real.desired, ready }, other: { billed: count, ready: Math.min(count, shifted) } };
  }

  /** After time that went unseen, the HPA holds what it has, as a real one does after its restart. */
  startOver(): void {
    this.hpa = new PaperHpa();
  }

  save(): SavedOther {
    return { fleet: this.fleet.save(), twin: this.twin.save(), floor: this.floor };
  }
}
