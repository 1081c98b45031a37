import { MINUTE_MS, PendingForecasts } from '@prescale/core';
import type { Forecast, History, Model, ModelSpec, Storable, WarmingUp } from '@prescale/core';
import { catchUp, type Follower } from '../features/catch-up.js';
import { Checkpoint, type SavedCheckpoint } from '../features/checkpoint.js';
import { rootAt } from '../features/root-at.js';
import type { Tape, Taped } from '../features/tape.js';
import { toDemands } from '../features/to-demands.js';
import { PastErrors } from './past-errors.js';

/** A method that forecasts one number, the root of demand. */
export interface PointMethod extends Taped {
  /** What it waits for while it has no forecast. */
  readonly needs: string;
  /** Learns from the value at `step`, which is final. Steps come in order. */
  learn(history: History, step: number): void;
  /** The forecast from `step`, whose value has not been learned yet, for the horizon at index `h`; or NaN. */
  forecast(history: History, step: number, h: number): number;
}

/** With one kept in this time, the past errors span two days. */
const ERROR_EVERY_MS = 5 * MINUTE_MS;

/** Gives a point method quantiles from its own past errors. */
export class PointModel implements Model, Follower {
  /** The newest step that has been learned from, plus one. */
  last = NaN;
  private readonly every: number;
  private readonly tracks: { horizon: number; pending: PendingForecasts; errors: PastErrors }[];
  private readonly checkpoint: Checkpoint;
  private origin = NaN;

  constructor(
    private readonly spec: ModelSpec,
    private readonly method: PointMethod,
    saved: Storable,
  ) {
    this.checkpoint = new Checkpoint(spec.stepMs, saved as SavedCheckpoint | undefined);
    this.every = Math.ceil(ERROR_EVERY_MS / spec.stepMs);
    this.tracks = spec.horizonsMs.map((horizonMs) => ({
      horizon: horizonMs / spec.stepMs,
      pending: new PendingForecasts(horizonMs / spec.stepMs, 1, Float32Array),
      errors: new PastErrors(spec.quantiles),
    }));
  }

  learn(history: History): Iterable<void> {
    if (history.first > history.last) return [];
    if (Number.isNaN(this.origin) && !this.checkpoint.restore(this, history)) this.last = this.origin = history.first;
    return catchUp(this, history);
  }

  hasLittleToLearn(history: History): boolean {
    return this.checkpoint.isNear(history);
  }

  save(): SavedCheckpoint | undefined {
    return this.checkpoint.save(Number.isNaN(this.origin) ? undefined : this);
  }

  visit(tape: Tape): void {
    this.origin = tape.number(this.origin);
    this.last = tape.number(this.last);
    for (const { pending, errors } of this.tracks) {
      tape.array(pending.values);
      errors.visit(tape);
    }
    this.method.visit(tape);
  }

  advance(history: History, step: number): void {
    for (; this.last < step; this.last++) {
      const position = this.last - this.origin;
      this.tracks.forEach(({ horizon, pending, errors }, h) => {
        const due = pending.take(position);
        const error = due === undefined ? NaN : rootAt(history, this.last) - pending.values[due]!;
        if (!Number.isNaN(error)) errors.add(error);
        if (position % this.every !== 0) return;
        pending.values[pending.add(position + horizon)] = this.method.forecast(history, this.last, h);
      });
      this.method.learn(history, this.last);
    }
  }

  forecast(history: History): Forecast | WarmingUp {
    const roots = this.tracks.map((_, h) => this.method.forecast(history, history.last, h));
    if (roots.some(Number.isNaN)) return { warmingUp: `it needs ${this.method.needs}` };
    return {
      values: this.tracks.map(({ errors }, h) => toDemands(errors.margins.map((margin) => roots[h]! + margin))),
    };
  }
}
