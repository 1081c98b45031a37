import { RecentMax } from './recent-max.js';
import { roundUp } from './steps.js';

const PANIC_THRESHOLD = 2;
const UP_RATE = 1000;

/** Knative's settings. Times are in ticks. */
interface KpaSpec {
  /** The load for each pod, after the target utilisation. */
  readonly target: number;
  readonly stableWindow: number;
  readonly scaleDownDelay: number;
  /** The most that the ready pods are divided by in a tick. */
  readonly downRate: number;
}

/** Knative's pod autoscaler: a stable and a panic window, and no fall while it panics. */
export class Kpa {
  private readonly delayed: RecentMax;
  /** Ticks since the panic threshold was last passed. */
  private calmFor = Infinity;
  private highestInPanic = 0;

  constructor(private readonly spec: KpaSpec) {
    this.delayed = new RecentMax(Math.max(1, spec.scaleDownDelay));
  }

  /** The count that follows `current`, before the minimum and the maximum, given the mean load over each window. */
  tick(current: number, readyPods: number, stableLoad: number, panicLoad: number): number {
    const { target, stableWindow, downRate } = this.spec;
    this.calmFor++;
    if (Number.isNaN(stableLoad)) {
      // No decision is made, but those that were made grow older.
      this.delayed.push(0);
      return current;
    }
    const ready = Math.max(1, readyPods);
    const forPanic = roundUp(panicLoad / target);
    if (forPanic >= PANIC_THRESHOLD * ready) this.calmFor = 0;
    const isPanicking = this.calmFor <= stableWindow;

    const needed = Math.max(roundUp(stableLoad / target), isPanicking ? forPanic : 0);
    const allowed = Math.min(UP_RATE * ready, Math.max(Math.floor(ready / downRate), needed));
    this.highestInPanic = isPanicking ? Math.max(this.highestInPanic, allowed) : 0;
    return this.delayed.push(Math.max(allowed, this.highestInPanic));
  }
}

/** The mean of the known loads among the last `span`, at each step. It is NaN where the newest is. */
export function windowMeans(loads: Float64Array, span: number): Float64Array {
  if (span === 1) return loads;
  let [sum, known] = [0, 0];
  return loads.map((load, t) => {
    const leaving = t < span ? NaN : loads[t - span]!;
    sum += (load || 0) - (leaving || 0);
    known += Number(load >= 0) - Number(leaving >= 0);
    return load >= 0 ? Math.max(0, sum / known) : NaN;
  });
}
