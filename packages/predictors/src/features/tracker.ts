import { type History, MINUTE_MS, type ModelSpec } from '@prescale/core';
import { createDayLags, type DayLags } from './day-lags.js';
import { WEEK } from './days.js';
import { HourlyProfile } from './hourly-profile.js';
import { Feature } from './layout.js';
import { Recent, SLOW } from './recent.js';
import { rootAt } from './root-at.js';
import { Season, type SeasonContext } from './season.js';
import { NarrowSmoothing, WideSmoothing } from './smoothing.js';
import type { Tape } from './tape.js';

/** Days are compared with today at these many minutes ago. */
const LIKENESS_MINUTES = [20, 60, 150];
const LEVEL_45_MINUTES = 3;

/**
 * Follows the square root of demand step by step, and describes the present as a row of features for each horizon.
 * Roots are used because the noise of a count grows with the root of its level.
 */
export class Tracker {
  readonly recent: Recent;
  /** The horizons, in steps. */
  readonly horizons: readonly number[];
  /** The position of the newest step taken in, counted from the origin. */
  at = -1;
  private readonly row = new Float32Array(Feature.count);
  private readonly hourly: HourlyProfile;
  private readonly narrow: Season;
  private readonly wide: Season;
  private readonly dayLags: DayLags;
  private readonly likenessSteps: number[];
  private readonly context: SeasonContext = { base: 0, noise: 0, likeness: new Float64Array(WEEK) };
  /** What the shared part of `row` was made with, or `undefined` if it is out of date. */
  private sharedLags: Int32Array | undefined;
  private hourlyBase = 0;
  private hourlyLearned = -1;

  constructor(
    spec: Omit<ModelSpec, 'quantiles'>,
    private origin: number,
  ) {
    const { stepMs } = spec;
    this.horizons = spec.horizonsMs.map((horizonMs) => horizonMs / stepMs);
    this.recent = new Recent(stepMs, this.horizons);
    this.hourly = new HourlyProfile(stepMs);
    this.narrow = new Season(new NarrowSmoothing(stepMs, 5, origin));
    this.wide = new Season(new WideSmoothing(stepMs, 31));
    this.dayLags = createDayLags(spec);
    this.likenessSteps = LIKENESS_MINUTES.map((minutes) => Math.ceil((minutes * MINUTE_MS) / stepMs));
  }

  /** The newest step taken in. */
  get last(): number {
    return this.origin + this.at;
  }

  /** How many earlier days the latest `describe` drew on. */
  get daysKnown(): number {
    return this.wide.daysKnown;
  }

  /** Takes in the history up to `step`. If the newest value has been replaced since, it is taken in anew. */
  advance(history: History, step: number): void {
    const { recent } = this;
    if (this.at >= 0 && !Object.is(rootAt(history, this.last), recent.roots.get(this.at))) {
      recent.rollBack();
      this.at--;
    }
    while (this.last < step) {
      // The step before is final only now.
      if (this.hourlyLearned < this.at) this.learnHourly();
      if (this.last === step - 1) recent.checkpoint();
      const at = ++this.at;
      recent.push(at, rootAt(history, this.last));
      this.narrow.smoothing.push(at, recent.roots);
      this.wide.smoothing.push(at, recent.roots);
      this.sharedLags = undefined;
    }
  }

  /** The features for the horizon at index `h`, laid out as `Feature` says. The next call reuses the array. */
  describe(history: History, h: number): Float32Array {
    const { row, context } = this;
    const target = this.at + this.horizons[h]!;
    const lags = this.dayLags(this.origin + target);
    if (lags !== this.sharedLags) this.describeShared(history, lags);
    this.recent.describeHorizon(h, row);
    row[Feature.hourly] = this.hourly.valueAt(target) - this.hourlyBase;
    this.narrow.describe(history, target, lags, context, row, Feature.narrow);
    this.wide.describe(history, target, lags, context, row, Feature.wide);
    return row;
  }

  /** Leaves out the smoothings, which are large and quickly worked out again: after a restore, call `resume`. */
  visit(tape: Tape): void {
    this.origin = tape.number(this.origin);
    this.at = tape.number(this.at);
    this.hourlyLearned = tape.number(this.hourlyLearned);
    this.recent.visit(tape);
    this.hourly.visit(tape);
  }

  resume(history: History): void {
    for (const { smoothing } of [this.narrow, this.wide]) smoothing.resume(this.at, history, this.origin);
  }

  private learnHourly(): void {
    const { recent, at } = this;
    this.hourly.learn(at, recent.roots.get(at) - recent.level(LEVEL_45_MINUTES), 4 * recent.volatility(SLOW));
    this.hourlyLearned = at;
  }

  private describeShared(history: History, lags: Int32Array): void {
    const { recent, context, at, wide } = this;
    const { smoothing } = wide;
    recent.describe(at, this.row);
    this.hourlyBase = this.hourly.baseAt(at);
    context.base = recent.base;
    context.noise = recent.volatility(SLOW);
    for (let day = 0; day < context.likeness.length; day++) {
      let distance = context.noise + 1e-3 * context.base;
      for (const back of this.likenessSteps) {
        distance +=
          Math.abs(smoothing.at(at - back, history) - smoothing.at(at - back - lags[day]!, history)) || context.noise;
      }
      context.likeness[day] = 1 / (distance * distance);
    }
    this.narrow.lookBack(history, at, lags, context.noise);
    wide.lookBack(history, at, lags, context.noise);
    this.sharedLags = lags;
  }
}
