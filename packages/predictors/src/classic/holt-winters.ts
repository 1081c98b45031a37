import { DAY_MS, localTime, MINUTE_MS, PendingForecasts, withSchema } from '@prescale/core';
import type { Factory, History, LocalTime, ModelSpec, Predictor } from '@prescale/core';
import { ratePerStep } from '../features/half-life.js';
import { rootAt } from '../features/root-at.js';
import type { Tape } from '../features/tape.js';
import { type PointMethod, PointModel } from './point-model.js';

/** The smoothings to choose from: how fast the level and the trend follow, as half-lives in minutes. */
const SMOOTHINGS = [false, true].flatMap((isSeasonal) =>
  [0.25, 2, 6, 20, 60].flatMap((level) => [Infinity, 30, 5].map((trend) => ({ isSeasonal, level, trend }))),
);
/** For each of them, 1 if it uses the daily profile, and 0 if not. */
const SEASONAL = SMOOTHINGS.map(({ isSeasonal }) => +isSeasonal);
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
export const holtWinters: Factory<Record<string, never>, Predictor> = withSchema(
  { type: 'object', additionalProperties: false },
  (): Predictor => ({
    name: 'holt-winters',
    create: (spec, saved) => new PointModel(spec, new HoltWinters(spec), saved),
  }),
);

/** The state of each of the `SMOOTHINGS`. As an object each, they would take four times the memory. */
class Filters {
  readonly levels = SMOOTHINGS.map(() => NaN);
  readonly trends = SMOOTHINGS.map(() => 0);

  constructor(
    private readonly alphas: readonly number[],
    private readonly betas: readonly number[],
    private readonly damping: number,
  ) {}

  /** The level of filter `i` and `reach` steps of its trend, as they would be after `value`, which may be NaN. */
  project(i: number, value: number, reach: number): number {
    const level = this.levels[i]!;
    if (Number.isNaN(level)) return value;
    const damped = this.damping * this.trends[i]!;
    const correction = this.alphas[i]! * (value - level - damped) || 0;
    return level + damped + correction + reach * (damped + this.betas[i]! * correction);
  }

  update(i: number, value: number): void {
    const level = this.project(i, value, 0);
    this.trends[i] = this.project(i, value, 1) - level || 0;
    this.levels[i] = level;
  }
}

/** How the filters have done at one horizon. */
interface Contest {
  steps: number;
  /** How many steps of the trend the horizon gets after damping. */
  reach: number;
  /** Each forecast has a number for each filter. */
  pending: PendingForecasts;
  errors: Float64Array;
  best: number;
}

class HoltWinters implements PointMethod {
  readonly needs = 'a value';
  private readonly stepMs: number;
  private readonly clock: LocalTime;
  private readonly filters: Filters;
  private readonly contests: Contest[];
  private readonly dayRate: number;
  private readonly profile: Float64Array;
  private readonly visits: Float64Array;
  private readonly dailyMean = { value: 0, count: 0 };
  private position = 0;

  constructor({ stepMs, horizonsMs, timezone }: ModelSpec) {
    const rate = (halfLife: number): number => ratePerStep(stepMs, halfLife);
    const damping = 1 - rate(DAMPING_HALF_LIFE);
    this.stepMs = stepMs;
    this.clock = localTime(timezone);
    this.filters = new Filters(
      SMOOTHINGS.map(({ level }) => rate(level)),
      SMOOTHINGS.map(({ trend }) => rate(trend)),
      damping,
    );
    this.contests = horizonsMs.map((horizonMs) => {
      const steps = horizonMs / stepMs;
      const reach = (damping * (1 - damping ** steps)) / (1 - damping);
      const pending = new PendingForecasts(steps, SMOOTHINGS.length, Float32Array);
      return { steps, reach, pending, errors: new Float64Array(SMOOTHINGS.length), best: 0 };
    });
    this.dayRate = rate(DAY_MS / MINUTE_MS);
    this.profile = new Float64Array(Math.floor(DAY_MS / Math.max(SLOT_MS, stepMs)));
    this.visits = this.profile.slice();
  }

  forecast(history: History, step: number, h: number): number {
    const { steps, reach, best } = this.contests[h]!;
    const seasonal = SEASONAL[best]!;
    const value = rootAt(history, step) - seasonal * this.seasonAt(step);
    return this.filters.project(best, value, reach) + seasonal * this.seasonAt(step + steps);
  }

  learn(history: History, step: number): void {
    const root = rootAt(history, step);
    const season = this.seasonAt(step);
    for (let i = 0; i < SEASONAL.length; i++) this.filters.update(i, root - SEASONAL[i]! * season);
    for (const contest of this.contests) this.judge(contest, root, this.seasonAt(step + contest.steps));
    this.position++;
    if (!Number.isNaN(root)) this.learnSeason(step, root);
  }

  visit(tape: Tape): void {
    const { filters, dailyMean } = this;
    this.position = tape.number(this.position);
    dailyMean.value = tape.number(dailyMean.value);
    dailyMean.count = tape.number(dailyMean.count);
    for (const values of [filters.levels, filters.trends, this.profile, this.visits]) tape.array(values);
    for (const contest of this.contests) {
      contest.best = tape.number(contest.best);
      tape.array(contest.pending.values);
      tape.array(contest.errors);
    }
  }

  /** Scores the forecasts that have come due, and puts new ones in their place. */
  private judge(contest: Contest, root: number, seasonAhead: number): void {
    const { dayRate } = this;
    const { levels, trends } = this.filters;
    const { steps, reach, pending, errors } = contest;
    const { values } = pending;
    const due = pending.take(this.position);
    let best = 0;
    for (let i = 0; due !== undefined && i < levels.length; i++) {
      const error = Math.abs(root - values[due + i]!);
      if (!Number.isNaN(error)) errors[i]! += dayRate * (error - errors[i]!);
      if (errors[i]! < errors[best]!) best = i;
    }
    contest.best = best;
    const at = pending.add(this.position + steps);
    for (let i = 0; i < levels.length; i++)
      values[at + i] = levels[i]! + reach * trends[i]! + SEASONAL[i]! * seasonAhead;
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
