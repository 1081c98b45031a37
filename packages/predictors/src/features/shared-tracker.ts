import type { History, ModelSpec } from '@prescale/core';
import { Tracker } from './tracker.js';

/** Holds one tracker for the models of one demand. They would each keep, and work out, the same. */
export class SharedTracker {
  private tracker: Tracker | undefined;

  constructor(private readonly spec: ModelSpec) {}

  /** The tracker as far as any model has brought it, or a new one at the start of the history. */
  join(history: History): Tracker {
    return this.tracker ?? this.restart(history);
  }

  /** A new tracker, for the model that has to see every step. That model must learn before the others do. */
  restart(history: History): Tracker {
    return (this.tracker = new Tracker(this.spec, history.first));
  }
}
