import { HOUR_MS, MINUTE_MS } from '../time/duration.js';

/** The Cluster Autoscaler gives a node as long. */
export const LEAST_PATIENCE_MS = 15 * MINUTE_MS;
/** A start may take this many times the lead before it is given up. */
const LATE = 1.5;
/** A start that took longer was a wait for stock. Each new start makes the slowest so far count for this much. */
const [LONGEST_START_MS, FADE] = [HOUR_MS, 0.95];
const MOST_FAILURES = 7;

/** How long an order is waited for. All of a `spill`'s members share it. */
export class Patience {
  /** As the loop last gave it. */
  leadMs = 0;
  /** The lead may be too short, and then every order would be given up before it came. */
  private slowestMs = 0;

  timed(startMs: number): void {
    this.slowestMs = Math.max(FADE * this.slowestMs, Math.min(startMs, LONGEST_START_MS));
  }

  /** A node comes well within the lead, so a pod that has none needs no margin. `failures` are the alternative's. */
  limitMs(hasNoNode: boolean, failures: number): number {
    const ms = Math.max(LEAST_PATIENCE_MS, (hasNoNode ? 1 : LATE) * Math.max(this.leadMs, this.slowestMs));
    return Math.ceil(ms / MINUTE_MS) * MINUTE_MS * (1 + Math.min(failures, MOST_FAILURES));
  }
}
