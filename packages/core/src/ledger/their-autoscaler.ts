import type { Capacity } from '../contracts/backend.js';
import { HOUR_MS } from '../time/duration.js';
import { PaperHpa, type Stretch } from './paper-hpa.js';

/** The usual advice for an HPA, which stands until the real one shows its own. */
const USUAL_TARGET = 0.7;
/** The first corrections are as if this much had been seen, so that a few ticks do not throw the target about. */
const PRIOR_MS = HOUR_MS / 12;
/** Its owner may change the target at any time, so no more than this much evidence is held against a new one. */
const MEMORY_MS = 2 * HOUR_MS;
const SURE_AFTER_MS = HOUR_MS / 2;
/** Outside these it is scaling on something else than the demand. */
const [LEAST_TARGET, MOST_TARGET] = [0.01, 10];

export type SavedAutoscaler = { target: number; evidenceMs: number; aboveMs: number; isRead: boolean };

/**
 * Finds the target of the autoscaler above our floor. Where that does not say what it asks for, an HPA on paper is played
 * under the real floor, and its target is moved until both run as many.
 */
export class TheirAutoscaler {
  target = USUAL_TARGET;
  /** How long either of the two has been above the floor, and how long the real one has. */
  private evidenceMs = 0;
  private aboveMs = 0;
  private isRead = false;
  private twin = new PaperHpa();
  private count: number | undefined;

  constructor(saved?: SavedAutoscaler) {
    Object.assign(this, saved);
  }

  get source(): 'read' | 'inferred' | 'assumed' {
    return this.isRead ? 'read' : this.aboveMs < SURE_AFTER_MS ? 'assumed' : 'inferred';
  }

  /** `real` is the capacity at the end of the stretch. */
  learn(stretch: Stretch, real: Capacity): void {
    if (real.autoscaler) this.read(stretch, real.autoscaler.asks);
    else this.infer(stretch, real);
  }

  private read({ load, lengthMs }: Stretch, asks: number): void {
    if (load > 0 && asks > 0) this.moveTarget(Math.log(load / asks / this.target), lengthMs, 0);
    [this.isRead, this.count] = [true, undefined];
  }

  private infer(stretch: Stretch, real: Capacity): void {
    const { requested: floor, desired, max = Infinity } = real;
    const { load, lengthMs } = stretch;
    const isFree = desired > floor && desired < max;
    if (isFree && load > 0 && this.aboveMs === 0 && !this.isRead) {
      this.target = bounded(load / (desired - 0.5));
      this.startOver();
    }
    const count = (this.count = this.twin.play(this.count ?? desired, stretch, this.target, floor, real));
    // Zero under a floor is a target that its owner has turned off.
    if (!(load > 0) || desired < floor || (!isFree && count === desired)) return;
    if (isFree) this.aboveMs += lengthMs;
    this.moveTarget((count - desired) / Math.max(count, desired), lengthMs, PRIOR_MS);
  }

  private moveTarget(error: number, lengthMs: number, priorMs: number): void {
    this.evidenceMs = Math.min(MEMORY_MS, this.evidenceMs) + lengthMs;
    this.target = bounded(this.target * Math.exp((error * lengthMs) / (this.evidenceMs + priorMs)));
  }

  /** After time that went unseen. */
  startOver(): void {
    this.twin = new PaperHpa();
    this.count = undefined;
  }

  save(): SavedAutoscaler {
    return { target: this.target, evidenceMs: this.evidenceMs, aboveMs: this.aboveMs, isRead: this.isRead };
  }
}

const bounded = (target: number): number => Math.min(MOST_TARGET, Math.max(LEAST_TARGET, target));
