import { type Forecast, type History, MINUTE_MS, type Model, type ModelSpec, type WarmingUp } from '@prescale/core';
import { catchUp, type Follower } from '../features/catch-up.js';
import { rootAt } from '../features/tracker.js';
import { Window } from '../features/window.js';
import { toDemands } from '../quantiles.js';

/** A method that forecasts one number, the root of demand. */
export interface PointMethod {
  /** What it waits for while it has no forecast. */
  readonly needs: string;
  /** Learns from the value at `step`, which is final. Steps come in order. */
  learn(history: History, step: number): void;
  /** The forecast from `step`, whose value has not been learned yet, for the horizon at index `h`; or NaN. */
  forecast(history: History, step: number, h: number): number;
}

/** With one kept in every five minutes, the errors span two days. */
const ERRORS = 576;
const ERROR_EVERY_MS = 5 * MINUTE_MS;
/** Sorting is the costly part, so it waits for this many new errors once there are plenty. */
const SORT_EVERY = 24;

/** Gives a point method quantiles from its own past errors. A replay of the history restores it. */
export class PointModel implements Model, Follower {
  /** The newest step that has been learned from, plus one. */
  last = NaN;
  private readonly every: number;
  private readonly tracks: {
    horizon: number;
    forecasts: Window;
    errors: Float32Array;
    count: number;
    margins: number[];
  }[];
  private origin = NaN;

  constructor(
    private readonly spec: ModelSpec,
    private readonly method: PointMethod,
  ) {
    this.every = Math.ceil(ERROR_EVERY_MS / spec.stepMs);
    this.tracks = spec.horizonsMs.map((horizonMs) => ({
      horizon: horizonMs / spec.stepMs,
      forecasts: new Window(horizonMs / spec.stepMs + 1),
      errors: new Float32Array(ERRORS),
      count: 0,
      margins: spec.quantiles.map(() => 0),
    }));
  }

  learn(history: History): Iterable<void> {
    if (history.first > history.last) return [];
    if (Number.isNaN(this.origin)) this.last = this.origin = history.first;
    return catchUp(this, history);
  }

  advance(history: History, step: number): void {
    for (; this.last < step; this.last++) {
      const position = this.last - this.origin;
      this.tracks.forEach((track, h) => {
        const error = rootAt(history, this.last) - track.forecasts.get(position - track.horizon);
        if (!Number.isNaN(error)) this.record(track, error);
        track.forecasts.set(position, position % this.every === 0 ? this.method.forecast(history, this.last, h) : NaN);
      });
      this.method.learn(history, this.last);
    }
  }

  forecast(history: History): Forecast | WarmingUp {
    const roots = this.tracks.map((_, h) => this.method.forecast(history, history.last, h));
    if (roots.some(Number.isNaN)) return { warmingUp: `it needs ${this.method.needs}` };
    return { values: this.tracks.map(({ margins }, h) => toDemands(margins.map((margin) => roots[h]! + margin))) };
  }

  private record(track: PointModel['tracks'][number], error: number): void {
    track.errors[track.count++ % ERRORS] = error;
    if (track.count > 4 * SORT_EVERY && track.count % SORT_EVERY !== 0) return;
    const sorted = track.errors.slice(0, track.count).sort();
    const quantileOf = (q: number): number => Math.max(0, sorted[Math.floor((sorted.length - 1) * q)]!);
    track.margins = this.spec.quantiles.map((q) => (q > 0.5 ? quantileOf(q) : 0));
  }
}
