import type { Capacity } from '../contracts/backend.js';

/** Follows one backend's replicas from their order until they are ready, and notices those that stop being so. */
export class Arrivals {
  /** Those that were ready, and no longer are though they are still asked for. */
  lost = 0;
  /** Since when there have been any. */
  lostSince = 0;
  /** Those of them that went since the last look. */
  justLost = 0;
  /** Those that went since the last look, and took their orders with them. */
  vanished = 0;
  /** How many of the oldest orders, and of the lost, are being given up. That may take the backend some time. */
  withdrawing = { oldest: 0, lost: 0 };
  /** When each replica that has never been ready was ordered, oldest first. */
  private since: number[] = [];
  private ready: number | undefined;

  /** Gives the time that an order took, if one has just become ready. */
  see({ requested, ready: all }: Capacity, now: number): number | undefined {
    const ready = Math.min(all, requested);
    const before = this.ready ?? ready;
    // Orders first, as in a rollout the same number stay lost while others come.
    const come = this.since.splice(0, Math.max(0, ready - before));
    this.lost -= Math.min(this.lost, Math.max(0, ready - before) - come.length);
    this.vanished = Math.max(0, before - requested);
    this.justLost = Math.max(0, Math.min(before, requested) - ready);
    if (this.lost === 0 || now < this.lostSince) this.lostSince = now;
    this.lost += this.justLost;
    this.ready = ready;
    this.ordered(requested, now);
    return come.length > 0 ? now - come.at(-1)! : undefined;
  }

  /** The backend was set to this count. A lower one cancels what is being given up, and then the newest orders. */
  ordered(requested: number, now: number): void {
    const { since, withdrawing } = this;
    this.ready = Math.min(this.ready ?? 0, requested);
    const unready = requested - this.ready;
    const excess = (): number => Math.max(0, since.length + this.lost - unready);
    withdrawing.oldest -= since.splice(0, Math.min(excess(), withdrawing.oldest)).length;
    const lost = Math.min(excess(), withdrawing.lost, this.lost);
    withdrawing.lost -= lost;
    this.lost = Math.min(this.lost - lost, unready);
    // A clock that was set back starts their wait again.
    this.since = Array.from({ length: unready - this.lost }, (_, i) => Math.min(now, since[i] ?? now));
  }

  /** Dates the oldest orders back, where they were placed before this process began. */
  backdate(count: number, time: number): void {
    this.since.fill(time, 0, count);
  }

  /** How many of the orders that have not come were placed by a time. */
  orderedBy(time: number): number {
    return this.since.findLastIndex((since) => since <= time) + 1;
  }
}
