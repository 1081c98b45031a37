import { DAY_MS, type History, type LocalTime, localTime, MINUTE_MS } from '@prescale/core';
import type { ModelSpec, Predictor } from '@prescale/core';
import { rootAt } from '../features/root-at.js';
import { type PointMethod, PointModel } from './point-model.js';

/** The smoothings to choose from: how fast the level and the trend follow, as half-lives in minutes. */
const SMOOTHINGS = [false, true].flatMap((isSeasonal) =>
  [0.25, 2, 6, 20, 60].flatMap((level) => [Infinity, 30, 5].map((trend) => ({ isSeasonal, level, trend }))),
);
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

/** One smoothing, and its state. */
class Filter {
  level = NaN;
  trend = 0;

  constructor(
    /** 1 if it uses the daily profile, and 0 if not. */
    readonly seasonal: number,
    private readonly alpha: number,
    private readonly beta: number,
    private readonly damping: number,
  ) {}

  /** The level and `reach` steps of the trend, as they would be after `value`, which may be NaN. */
  project(value: number, reach: number): number {
    if (Number.isNaN(this.level)) return value;
    const damped = this.damping * this.trend;
    const correction = this.alpha * (value - this.level - damped) || 0;
    return this.level + damped + correction + reach * (damped + this.beta * correction);
  }

  update(value: number): void {
    const level = this.project(value, 0);
    this.trend = this.project(value, 1) - level || 0;
    this.level = level;
  }
}

/** How the filters have done at one horizon. */
interface Contest {
  steps: number;
  /** How many steps of the trend the horizon gets after damping. */
  reach: number;
  /** A ring with a row of the filters' forecasts for each step of the horizon. */
  forecasts: Float32Array;
  errors: Float64Array;
  best: number;
}

class HoltWinters implements PointMethod {
  readonly needs = 'a value';
  private readonly stepMs: number;
  private readonly clock: LocalTime;
  private readonly filters: Filter[];
  private readonly contests: Contest[];
  private readonly dayRate: number;
  private readonly profile: Float64Array;
  private readonly visits: Float64Array;
  private readonly dailyMean = { value: 0, count: 0 };
  private position = 0;

  constructor({ stepMs, horizonsMs, timezone }: ModelSpec) {
    const rate = (halfLife: number): number => 1 - 0.5 ** (stepMs / MINUTE_MS / halfLife);
    const damping = 1 - rate(DAMPING_HALF_LIFE);
    this.stepMs = stepMs;
    this.clock = localTime(timezone);
    this.filters = SMOOTHINGS.map(
      ({ isSeasonal, level, trend }) => new Filter(+isSeasonal, rate(level), rate(trend), damping),
    );
    this.contests = horizonsMs.map((horizonMs) => {
      const steps = horizonMs / stepMs;
      const reach = (damping * (1 - damping ** steps)) / (1 - damping);
      const forecasts = new Float32Array(steps * SMOOTHINGS.length).fill(NaN);
      return { steps, reach, forecasts, errors: new Float64Array(SMOOTHINGS.length), best: 0 };
    });
    this.dayRate = rate(DAY_MS / MINUTE_MS);
    this.profile = new Float64Array(Math.floor(DAY_MS / Math.max(SLOT_MS, stepMs)));
    this.visits = this.profile.slice();
  }

  forecast(history: History, step: number, h: number): number {
    const { steps, reach, best } = this.contests[h]!;
    const filter = this.filters[best]!;
    const value = rootAt(history, step) - filter.seasonal * this.seasonAt(step);
    return filter.project(value, reach) + filter.seasonal * this.seasonAt(step + steps);
  }

  learn(history: History, step: number): void {
    const root = rootAt(history, step);
    const season = this.seasonAt(step);
    for (const filter of this.filters) filter.update(root - filter.seasonal * season);
    for (const contest of this.contests) this.judge(contest, root, this.seasonAt(step + contest.steps));
    this.position++;
    if (!Number.isNaN(root)) this.learnSeason(step, root);
  }

  /** Scores the forecasts that have come due, and puts new ones in their place. */
  private judge(contest: Contest, root: number, seasonAhead: number): void {
    const { filters, dayRate } = this;
    const { steps, reach, forecasts, errors } = contest;
    let best = 0;
    for (let i = 0, at = (this.position % steps) * filters.length; i < filters.length; i++, at++) {
      const error = Math.abs(root - forecasts[at]!);
      if (!Number.isNaN(error)) errors[i]! += dayRate * (error - errors[i]!);
      if (errors[i]! < errors[best]!) best = i;
      const { level, trend, seasonal } = filters[i]!;
      forecasts[at] = level + reach * trend + seasonal * seasonAhead;
    }
    contest.best = best;
  }

  /** The profile is measured from the daily mean: a fast level would take all of the pattern for itself. */
  private learnSeason(step: number, root: number): void {
    const { dailyMean, profile, visits } = this;
    dailyMean.value += Math.max(this.dayRate, 1 / ++dailyMean.count) * (root - dailyMean.value);
    const slot = this.slotAt(step);
    const stepsASlot = DAY_MS / this.stepMs / profile.length;
    profile[slot]! +=
      Math.max(SEASON_RATE / stepsASlot, 1 / ++visits[slot]!) * (root - dailyMean.value - profile[slot]!);
  }

  private seasonAt(step: number): number {
    return this.profile[this.slotAt(step)]!;
  }

  private slotAt(step: number): number {
    const days = this.clock.wallClock(step * this.stepMs) / DAY_MS;
    return Math.floor((days - Math.floor(days)) * this.profile.length + 1e-6) % this.profile.length;
  }
}
