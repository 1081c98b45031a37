import { DAY_MS, type History, localTime, MINUTE_MS, type ModelSpec, type Predictor } from '@prescale/core';
import { rootAt } from '../features/tracker.js';
import { Window } from '../features/window.js';
import { type PointMethod, PointModel } from './point-model.js';

/** The smoothings to choose from: how fast the level follows, and the trend, as half-lives in minutes. */
const SMOOTHINGS = [0.25, 2, 6, 20, 60].flatMap((level) => [Infinity, 30, 5].map((trend) => ({ level, trend })));
/** A trend fades with this half-life, in minutes, as few last. */
const DAMPING_HALF_LIFE = 20;
const SLOT_MS = 10 * MINUTE_MS;
/** The share of the daily profile that each new day replaces. */
const SEASON_RATE = 0.25;

/**
 * Additive Holt-Winters on the root of demand: a level, a damped trend and a daily profile on the wall clock
 * (Winters, 1960; Gardner and McKenzie, 1985). It has no settings: for each horizon it runs several smoothings,
 * with and without the profile, and uses the one with the least recent error. Its quantiles come from its errors.
 */
export function holtWinters(): Predictor {
  return { name: 'holt-winters', create: (spec) => new PointModel(spec, new HoltWinters(spec)) };
}

/** One choice of smoothing, with its state, and its forecasts and recent error at each horizon. */
interface Filter {
  alpha: number;
  beta: number;
  isSeasonal: boolean;
  level: number;
  trend: number;
  tracks: { forecasts: Window; error: number }[];
}

class HoltWinters implements PointMethod {
  readonly needs = 'a value';
  private readonly filters: Filter[];
  private readonly horizons: number[];
  /** For each horizon, how many steps of the trend it gets after damping. */
  private readonly reaches: number[];
  private readonly damping: number;
  private readonly dayRate: number;
  private readonly profile: Float64Array;
  private readonly visits: Float64Array;
  private readonly dailyMean = { value: 0, count: 0 };
  private position = 0;

  constructor(private readonly spec: ModelSpec) {
    const rate = (halfLife: number): number => 1 - 0.5 ** (spec.stepMs / MINUTE_MS / halfLife);
    this.horizons = spec.horizonsMs.map((horizonMs) => horizonMs / spec.stepMs);
    const damping = (this.damping = 1 - rate(DAMPING_HALF_LIFE));
    this.reaches = this.horizons.map((steps) => (damping * (1 - damping ** steps)) / (1 - damping));
    this.dayRate = rate(DAY_MS / MINUTE_MS);
    this.profile = new Float64Array(Math.floor(DAY_MS / Math.max(SLOT_MS, spec.stepMs)));
    this.visits = this.profile.slice();
    this.filters = [false, true].flatMap((isSeasonal) =>
      SMOOTHINGS.map(({ level, trend }) => ({
        alpha: rate(level),
        beta: rate(trend),
        isSeasonal,
        level: NaN,
        trend: 0,
        tracks: this.horizons.map((steps) => ({ forecasts: new Window(steps + 1), error: 0 })),
      })),
    );
  }

  forecast(history: History, step: number, h: number): number {
    const best = this.filters.reduce((a, b) => (b.tracks[h]!.error < a.tracks[h]!.error ? b : a));
    const season = (at: number): number => (best.isSeasonal ? this.seasonAt(at) : 0);
    const { level, trend } = this.updated(best, rootAt(history, step) - season(step));
    return level + this.reaches[h]! * trend + season(step + this.horizons[h]!);
  }

  learn(history: History, step: number): void {
    const root = rootAt(history, step);
    const season = this.seasonAt(step);
    const seasonsAhead = this.horizons.map((steps) => this.seasonAt(step + steps));
    for (const filter of this.filters) {
      const { level, trend } = this.updated(filter, filter.isSeasonal ? root - season : root);
      [filter.level, filter.trend] = [level, trend];
      filter.tracks.forEach((track, h) => {
        const error = Math.abs(root - track.forecasts.get(this.position - this.horizons[h]!));
        if (!Number.isNaN(error)) track.error += this.dayRate * (error - track.error);
        track.forecasts.set(
          this.position,
          level + this.reaches[h]! * trend + (filter.isSeasonal ? seasonsAhead[h]! : 0),
        );
      });
    }
    this.position++;
    if (!Number.isNaN(root)) this.learnSeason(step, root);
  }

  private updated({ level, trend, alpha, beta }: Filter, value: number): { level: number; trend: number } {
    if (Number.isNaN(level)) return { level: value, trend: 0 };
    const damped = this.damping * trend;
    const surprise = value - level - damped || 0;
    return { level: level + damped + alpha * surprise, trend: damped + alpha * beta * surprise };
  }

  /** The profile is measured from the daily mean: a fast level would take all of the pattern for itself. */
  private learnSeason(step: number, root: number): void {
    const { dailyMean, profile, visits } = this;
    dailyMean.value += Math.max(this.dayRate, 1 / ++dailyMean.count) * (root - dailyMean.value);
    const slot = Math.floor(this.slotAt(step));
    const stepsASlot = DAY_MS / this.spec.stepMs / profile.length;
    profile[slot]! +=
      Math.max(SEASON_RATE / stepsASlot, 1 / ++visits[slot]!) * (root - dailyMean.value - profile[slot]!);
  }

  private seasonAt(step: number): number {
    return this.profile[Math.floor(this.slotAt(step))]!;
  }

  private slotAt(step: number): number {
    const days = localTime(this.spec.timezone).wallClock(step * this.spec.stepMs) / DAY_MS;
    return ((days - Math.floor(days)) * this.profile.length + 1e-6) % this.profile.length;
  }
}
