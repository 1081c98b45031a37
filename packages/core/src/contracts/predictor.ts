import type { SaveOccasion, Storable } from './store.js';

/** Values on the clock's grid. Step `n` begins at `n * stepMs` in epoch milliseconds. */
export interface Series {
  /** The value at a step, or NaN in a gap and outside the history. */
  at(step: number): number;
}

/** Up to 28 days of one demand, lent to a model for the length of a call. */
export interface History extends Series {
  /** The length of a step, in milliseconds: the loop's interval, and at least a minute. */
  readonly stepMs: number;
  /** The oldest step held. */
  readonly first: number;
  /** The newest step, which horizons count from. It may be a gap, and a newer sample may yet replace its value. */
  readonly last: number;
  /** Other signals, by name, that may inform the forecast. */
  readonly sides: Readonly<Record<string, Series>>;
  /** Changes when much of the past is rewritten. The loop then makes a new model. */
  readonly revision: string;
}

/** What a model is to forecast. Fixed for its life. */
export interface ModelSpec {
  /** The length of the history's steps, in milliseconds. */
  readonly stepMs: number;
  /** Times ahead in milliseconds, rising, each a whole number of steps. */
  readonly horizonsMs: readonly number[];
  /** Rising, from 0.5. */
  readonly quantiles: readonly number[];
  /** The IANA time zone that daily patterns follow. */
  readonly timezone: string;
  /**
   * How long to put off costly work that can wait, such as a refit. A controller gives each workload its own, so that
   * they do not all do such work at one tick. Default: 0.
   */
  readonly staggerMs?: number;
}

/** Demand ahead, in the demand's own unit. */
export interface Forecast {
  /** `values[h][q]` is for `horizonsMs[h]` and `quantiles[q]`. Finite, not negative, and not falling with `q`. */
  readonly values: readonly (readonly number[])[];
  /** For a blend: how each of its members is doing. */
  readonly members?: readonly BlendMemberReport[];
}

/** One member of a blended forecast. */
export interface BlendMemberReport {
  /** Its predictor's name. */
  readonly name: string;
  /** Only an `active` member has a share in the forecast. */
  readonly status: 'active' | 'warming-up' | 'failed';
  /** Its share of the median, from 0 to 1, averaged over the horizons. */
  readonly weight: number;
  /** Its recent mean absolute error in the demand's unit, averaged over the horizons, once it has one. */
  readonly error?: number;
  /** Why it failed. */
  readonly problem?: string;
}

/** The answer of a model that cannot forecast yet. */
export interface WarmingUp {
  /** What it is waiting for, in a few words. */
  readonly warmingUp: string;
}

/** One demand's forecaster, with what it has learned. */
export interface Model {
  /**
   * Catches up with the history. Yield after every few milliseconds of work, so that the host's event loop can run.
   * Let the history alone decide how much is done, never the wall clock, so that runs can be repeated.
   */
  learn(history: History): Iterable<void>;
  /** Demand at each horizon from `history.last`, or what it is waiting for. Called after `learn`, and must be quick. */
  forecast(history: History): Forecast | WarmingUp;
  /** What `create` needs in order to go on from here. Without it, a restored model learns the history afresh. */
  save?(occasion?: SaveOccasion): Storable;
  /**
   * Whether the first `learn` of a restored model takes only milliseconds. A controller then lets it pass those that
   * wait for a turn to learn a long history. Default: it does not.
   */
  hasLittleToLearn?(history: History): boolean;
}

/**
 * A way of forecasting. It makes one model for each demand.
 *
 * `learn` may be called several times a step. A model with nothing to learn returns `[]`:
 *
 * ```ts
 * const lastPlusMargin: Predictor = {
 *   name: 'last-plus-margin',
 *   create: ({ horizonsMs, quantiles }) => ({
 *     learn: () => [],
 *     forecast(history) {
 *       const last = history.at(history.last);
 *       if (Number.isNaN(last)) return { warmingUp: 'there is no present value' };
 *       return { values: horizonsMs.map(() => quantiles.map((q) => last * (1 + 0.4 * (q - 0.5)))) };
 *     },
 *   }),
 * };
 * ```
 */
export interface Predictor {
  /** What events and forecasts call it. A saved model is restored only under the same name. */
  readonly name: string;
  /** Makes a model for one demand. `saved` is what a model of the same name and spec returned from `save`. */
  create(spec: ModelSpec, saved?: Storable): Model;
}
