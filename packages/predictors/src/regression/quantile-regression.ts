import {
  DAY_MS,
  type Factory,
  type Forecast,
  type History,
  type Model,
  type ModelSpec,
  type Predictor,
  withSchema,
} from '@prescale/core';
import type { Storable, WarmingUp } from '@prescale/core';
import { trustEarlierDays } from '../features/trust-earlier-days.js';
import { catchUp } from '../features/catch-up.js';
import { Checkpoint, type SavedCheckpoint } from '../features/checkpoint.js';
import { Feature } from '../features/layout.js';
import type { SharedTracker } from '../features/shared-tracker.js';
import { Tracker } from '../features/tracker.js';
import { toDemands } from '../features/to-demands.js';
import { collectExamples } from './collect-examples.js';
import { improveFit, ROW } from './fit-quantile.js';
import { returnRows } from './spare-rows.js';

const FIRST_ROUNDS = 15;
const LATER_ROUNDS = 6;
/** A fit is renewed once the history has grown by this share, and at most daily. */
const GROWTH = 1 / 10;
/** The daily features are known from the second day, and need that day to be fitted on. */
const FEWEST_DAYS = 2;
const YOUNG_DAYS = 7;
/** With fewer examples than this for each coefficient, a fit is mostly noise. */
const FEWEST_ROWS = 8 * Feature.count;

/** `coefficients[h][q]`, and the step at which they are next fitted. */
type Fit = { coefficients: Float64Array[][] | undefined; dueAt: number };
type Saved = Fit & { checkpoint?: SavedCheckpoint };

/**
 * One linear model for each horizon and quantile (Koenker and Bassett, 1978), on recent levels, peaks and volatility
 * and on the same time of earlier days. It needs two days of history, and learns from up to 28.
 *
 * It is refitted every one to three days.
 */
export const quantileRegression: Factory<Record<string, never>, Predictor> = withSchema(
  { type: 'object', additionalProperties: false },
  (): Predictor => regressionWith(),
);

/** With `shared`, it is for one model alone, which reads that tracker. */
export function regressionWith(shared?: SharedTracker): Predictor {
  return {
    name: 'quantile-regression',
    create: (spec, saved) => new RegressionModel(spec, shared, saved),
  };
}

class RegressionModel implements Model {
  private fit: Fit;
  private tracker: Tracker | undefined;
  /** Of a tracker of its own. A shared one is saved by the model that leads. */
  private readonly checkpoint: Checkpoint;

  constructor(
    private readonly spec: ModelSpec,
    private readonly shared: SharedTracker | undefined,
    saved: Storable,
  ) {
    const { coefficients, dueAt = -Infinity, checkpoint } = (saved ?? {}) as Partial<Saved>;
    this.fit = { coefficients, dueAt };
    this.checkpoint = new Checkpoint(spec.stepMs, checkpoint);
  }

  *learn(history: History): Iterable<void> {
    if (history.first > history.last) return;
    this.tracker = this.shared?.join(history) ?? this.tracker ?? this.ownTracker(history);
    yield* catchUp(this.tracker, history);
    if (!this.isFitDue(history)) return;

    const day = Math.ceil(DAY_MS / this.spec.stepMs);
    const age = history.last - history.first;
    // In the first week each day changes the answer much, so the fit has further to go.
    const rounds = this.fit.coefficients && age > YOUNG_DAYS * day ? LATER_ROUNDS : FIRST_ROUNDS;
    const examples = yield* collectExamples(history, this.spec);
    const coefficients = yield* this.refit(examples, rounds);
    examples.forEach(returnRows);
    this.fit = { coefficients, dueAt: history.last + Math.max(day, Math.floor(GROWTH * age)) };
  }

  forecast(history: History): Forecast | WarmingUp {
    const { tracker, fit } = this;
    // A fit can outlive every value that it was made from, and then has no level to start at.
    if (!tracker?.recent.count || !fit.coefficients) {
      return { warmingUp: `it needs two days of history, with ${FEWEST_ROWS} pairs of values a horizon apart` };
    }
    const values = fit.coefficients.map((byQuantile, h) => {
      const features = tracker.describe(history, h);
      const roots = byQuantile.map((coefficients) => tracker.recent.base + dot(coefficients, features));
      return toDemands(trustEarlierDays(roots, tracker, features, this.spec.stepMs));
    });
    return { values };
  }

  hasLittleToLearn(history: History): boolean {
    return !this.isFitDue(history) && (this.shared !== undefined || this.checkpoint.isNear(history));
  }

  save(): Saved {
    return this.shared ? this.fit : { ...this.fit, checkpoint: this.checkpoint.save(this.tracker) };
  }

  private ownTracker(history: History): Tracker {
    const tracker = new Tracker(this.spec, history.first);
    if (this.checkpoint.restore(tracker, history)) tracker.resume(history);
    return tracker;
  }

  private isFitDue({ first, last }: History): boolean {
    const { stepMs, staggerMs = 0 } = this.spec;
    const stagger = Math.floor(staggerMs / stepMs);
    return last - first >= FEWEST_DAYS * Math.ceil(DAY_MS / stepMs) + stagger && last >= this.fit.dueAt + stagger;
  }

  private *refit(examples: Float32Array[], rounds: number): Generator<void, Fit['coefficients']> {
    const { quantiles } = this.spec;
    const previous = this.fit.coefficients;
    if (examples.some(({ length }) => length < FEWEST_ROWS * ROW)) return previous;

    const fitted = examples.map((_, h) =>
      quantiles.map((_, q) => previous?.[h]?.[q]?.slice() ?? new Float64Array(Feature.count)),
    );
    for (const [h, rows] of examples.entries()) {
      for (const [q, quantile] of quantiles.entries()) {
        for (let round = 0; round < rounds; round++) {
          improveFit(rows, quantile, fitted[h]![q]!);
          yield;
        }
      }
    }
    return fitted;
  }
}

function dot(coefficients: Float64Array, features: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < coefficients.length; i++) sum += coefficients[i]! * features[i]!;
  return sum;
}
