import type { Capacity } from '../contracts/backend.js';

/** What is requested, what is ready, and then a time and a count for each order that is still starting. */
export type SavedFleet = readonly number[];

/**
 * The replicas that a series of counts would have had. They take a lead to boot, and a lower count cancels those that
 * are still starting first. The goal's ladder, shadow mode, the simulator and the fake backend all use it.
 */
export class PaperFleet {
  private ready: number;
  /** In pairs, oldest first: a time, and the count that will be ready then. Flat, as a goal keeps dozens of fleets. */
  private starting: number[] = [];

  /** `requested` replicas are already running. A new `leadMs` applies to the orders after it. */
  constructor(
    public leadMs: number,
    public requested: number,
  ) {
    this.ready = requested;
  }

  static restore(leadMs: number, [requested = 0, ready = 0, ...starting]: SavedFleet): PaperFleet {
    return Object.assign(new PaperFleet(leadMs, requested), { ready, starting });
  }

  readyAt(now: number): number {
    while (this.starting[0]! <= now) this.ready = this.starting.splice(0, 2)[1]!;
    return this.ready;
  }

  capacityAt(now: number): Capacity {
    const [{ requested }, ready] = [this, this.readyAt(now)];
    return { requested, desired: requested, ready, starting: requested - ready };
  }

  scaleTo(count: number, now: number): void {
    const { starting, requested } = this;
    this.ready = Math.min(this.readyAt(now), count);
    if (count > requested) starting.push(now + this.leadMs, count);
    else if (count < requested)
      for (let i = 1; i < starting.length; i += 2) starting[i] = Math.min(starting[i]!, count);
    this.requested = count;
  }

  /** Takes running replicas away, so that as many fewer are requested. Those that are starting still come. */
  lose(count: number): void {
    this.ready -= count;
    this.requested -= count;
    for (let i = 1; i < this.starting.length; i += 2) this.starting[i]! -= count;
  }

  save(): SavedFleet {
    return [this.requested, this.ready, ...this.starting];
  }
}
