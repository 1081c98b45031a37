import { MINUTE_MS } from '@prescale/core';
import { ratePerStep } from './half-life.js';
import { Feature } from './layout.js';
import type { Tape } from './tape.js';
import { Window } from './window.js';

const LEVEL_HALF_LIVES = [2, 5, 15, 45, 180, 720];
const VOLATILITY_HALF_LIVES = [10, 60, 720];
/** The index of the volatility with the longest memory. */
export const SLOW = 2;
const EXTREME_MINUTES = [10, 60, 240];
/** The network reads this many steps. */
const FEWEST_ROOTS = 64;
/** The horizon whose volatility stands for the series as a whole. */
const REFERENCE_MS = 10 * MINUTE_MS;

// The state is one array, so that the newest step can be taken back with one copy.
const COUNT = 0;
const GAP = 1;
const LEVELS = 2;
/** For each horizon: how many changes have been seen, and their moving averages. */
const VOLATILITIES = LEVELS + LEVEL_HALF_LIVES.length;
const PER_HORIZON = 1 + VOLATILITY_HALF_LIVES.length;

/** The last hours of a series of roots: its levels, extremes and volatility. Positions count from its first step. */
export class Recent {
  readonly roots: Window;
  private readonly bases: Window;
  private readonly state: Float64Array;
  private readonly stateBefore: Float64Array;
  private readonly levelRates: number[];
  private readonly volatilityRates: number[];
  private readonly extremeSteps: number[];
  /** The horizons in steps, and after them the reference. */
  private readonly lags: number[];

  constructor(stepMs: number, horizons: readonly number[]) {
    const rate = (halfLife: number): number => ratePerStep(stepMs, halfLife);
    this.levelRates = LEVEL_HALF_LIVES.map(rate);
    this.volatilityRates = VOLATILITY_HALF_LIVES.map(rate);
    this.extremeSteps = EXTREME_MINUTES.map((minutes) => Math.ceil((minutes * MINUTE_MS) / stepMs));
    this.lags = [...horizons, Math.ceil(REFERENCE_MS / stepMs)];
    this.roots = new Window(Math.max(FEWEST_ROOTS, ...this.extremeSteps));
    this.bases = new Window(Math.max(...this.lags) + 1);
    this.state = new Float64Array(VOLATILITIES + PER_HORIZON * this.lags.length);
    this.stateBefore = this.state.slice();
  }

  /** How many values have been seen. */
  get count(): number {
    return this.state[COUNT]!;
  }

  /** The steps since the last value. */
  get gap(): number {
    return this.state[GAP]!;
  }

  /** A moving average with a half-life of two minutes. A forecast is a change from this. */
  get base(): number {
    return this.state[LEVELS]!;
  }

  /** The moving average with the half-life at `index` of 2, 5, 15, 45, 180 and 720 minutes. */
  level(index: number): number {
    return this.state[LEVELS + index]!;
  }

  /** The mean absolute change over ten minutes, with the half-life at `index` of 10, 60 and 720 minutes. */
  volatility(index: number): number {
    return this.state[VOLATILITIES + PER_HORIZON * (this.lags.length - 1) + 1 + index]!;
  }

  visit(tape: Tape): void {
    this.roots.visit(tape);
    this.bases.visit(tape);
    tape.array(this.state);
    tape.array(this.stateBefore);
  }

  checkpoint(): void {
    this.stateBefore.set(this.state);
  }

  rollBack(): void {
    this.state.set(this.stateBefore);
  }

  push(at: number, root: number): void {
    const { state, lags, levelRates, volatilityRates } = this;
    this.roots.set(at, root);
    if (Number.isNaN(root)) {
      state[GAP]!++;
      this.bases.set(at, NaN);
      return;
    }
    // Each average starts as a plain mean, so that its first value does not linger for hours.
    const youngRate = 1 / ++state[COUNT]!;
    for (let k = 0; k < levelRates.length; k++) {
      const rate = state[GAP] === 0 ? levelRates[k]! : 1 - (1 - levelRates[k]!) ** (state[GAP]! + 1);
      state[LEVELS + k]! += Math.max(rate, youngRate) * (root - state[LEVELS + k]!);
    }
    state[GAP] = 0;
    for (let h = 0, i = VOLATILITIES; h < lags.length; h++, i += PER_HORIZON) {
      const change = Math.abs(root - this.bases.get(at - lags[h]!));
      if (Number.isNaN(change)) continue;
      const young = 1 / ++state[i]!;
      for (let k = 0; k < volatilityRates.length; k++) {
        state[i + 1 + k]! += Math.max(volatilityRates[k]!, young) * (change - state[i + 1 + k]!);
      }
    }
    this.bases.set(at, this.base);
  }

  /** Writes the features that all horizons share. */
  describe(at: number, row: Float32Array): void {
    const { base, extremeSteps } = this;
    row[Feature.last] = this.roots.get(at) - base || 0;
    row[Feature.size] = 0.1 * base;
    for (let k = 1; k < LEVEL_HALF_LIVES.length; k++) row[Feature.levels + k - 1] = this.level(k) - base;
    let highest = base;
    let lowest = base;
    for (let k = 0, back = 0; k < extremeSteps.length; k++) {
      for (; back < extremeSteps[k]!; back++) {
        const root = this.roots.get(at - back);
        if (root > highest) highest = root;
        if (root < lowest) lowest = root;
      }
      row[Feature.peaks + k] = highest - base;
      if (k < 2) row[Feature.troughs + k] = lowest - base;
    }
  }

  /** Writes the volatilities of the horizon at index `h`. Until one has passed, the reference's stand in. */
  describeHorizon(h: number, row: Float32Array): void {
    const i = VOLATILITIES + PER_HORIZON * h;
    for (let k = 0; k < VOLATILITY_HALF_LIVES.length; k++) {
      row[Feature.volatilities + k] = this.state[i] === 0 ? this.volatility(k) : this.state[i + 1 + k]!;
    }
  }
}
