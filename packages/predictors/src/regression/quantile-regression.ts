import { DAY_MS, type Forecast, type History, type Model, type ModelSpec, type Predictor } from '@prescale/core';
import type { Storable, WarmingUp } from '@prescale/core';
import { FEATURES, Tracker } from '../features/tracker.js';
import { collectExamples } from './collect-examples.js';
import { improveFit } from './fit-quantile.js';

const FIRST_ROUNDS = 15;
const LATER_ROUNDS = 4;
const YOUNG_MS = 7 * DAY_MS;
/** With fewer examples for each coefficient than this, a fit is mostly noise. */
const FEWEST_ROWS = 10 * FEATURES;
const STEPS_A_SLICE = 4000;

/** `coefficients[h][q]`, and the step at which they are next fitted. */
type Saved = { coefficients: Float64Array[][] | undefined; dueAt: number };

/**
 * One linear model for each horizon and quantile (Koenker and Bassett, 1978), on recent levels, peaks and volatility
 * and on the same time of the last seven days. It needs a day of history, and is refitted daily on up to 28.
 */
export function quantileRegression(): Predictor {
  return { name: 'quantile-regression', create: (spec, saved) => new RegressionModel(spec, saved) };
}

class RegressionModel implements Model {
  private fit: Saved;
  private tracker: Tracker | undefined;
  private readonly features = new Float32Array(FEATURES);

  constructor(
    private readonly spec: ModelSpec,
    saved: Storable,
  ) {
    this.fit = (saved as Saved | undefined) ?? { coefficients: undefined, dueAt: -Infinity };
  }

  *learn(history: History): Iterable<void> {
    if (history.first > history.last) return;
    const tracker = (this.tracker ??= new Tracker(this.spec, history.first));
    while (history.last - tracker.last > STEPS_A_SLICE) {
      tracker.advance(history, tracker.last + STEPS_A_SLICE);
      yield;
    }
    tracker.advance(history, history.last);

    const day = Math.ceil(DAY_MS / this.spec.stepMs);
    if (history.last >= Math.max(this.fit.dueAt, history.first + day)) {
      this.fit = { coefficients: yield* this.refit(history), dueAt: history.last + day };
    }
  }

  forecast(): Forecast | WarmingUp {
    const { tracker, features, fit } = this;
    if (!tracker || !fit.coefficients || Number.isNaN(tracker.base)) return { warmingUp: 'it needs a day of history' };
    const values = fit.coefficients.map((byQuantile, h) => {
      tracker.describe(h, features, 0);
      const roots = byQuantile.map((weights) => weights.reduce((sum, w, i) => sum + w * features[i]!, tracker.base));
      return roots.sort((a, b) => a - b).map((root) => Math.max(0, root) ** 2);
    });
    return { values };
  }

  save(): Saved {
    return this.fit;
  }

  private *refit(history: History): Generator<void, Saved['coefficients']> {
    const { spec } = this;
    const previous = this.fit.coefficients;
    // In the first week each day changes the answer much, so the fit has further to go.
    const isSettled = previous && (history.last - history.first) * spec.stepMs > YOUNG_MS;
    const fitted: Float64Array[][] = [];
    for (const [h, horizonMs] of spec.horizonsMs.entries()) {
      const examples = yield* collectExamples(history, spec, horizonMs);
      if (examples.targets.length < FEWEST_ROWS) return previous;
      fitted.push(spec.quantiles.map((_, q) => previous?.[h]?.[q]?.slice() ?? new Float64Array(FEATURES)));
      for (const [q, quantile] of spec.quantiles.entries()) {
        for (let round = isSettled ? LATER_ROUNDS : FIRST_ROUNDS; round > 0; round--) {
          improveFit(examples, quantile, fitted[h]![q]!);
          yield;
        }
      }
    }
    return fitted;
  }
}
