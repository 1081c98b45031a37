import { asOf, DAY_MS, GuardedModel, lastValue, MINUTE_MS, optionError } from '@prescale/core';
import type {
  BlendMemberReport,
  Forecast,
  History,
  Model,
  ModelSpec,
  Predictor,
  SaveOccasion,
  Storable,
  WarmingUp,
} from '@prescale/core';
import { biLstm, type BiLstmOptions, biLstmWith, weightsFrom } from '../bi-lstm/bi-lstm.js';
import { holtWinters } from '../classic/holt-winters.js';
import { SharedTracker } from '../features/shared-tracker.js';
import { regressionWith } from '../regression/quantile-regression.js';
import { Blend, type SavedBlend } from './blend.js';
import { WeekPeak } from './week-peak.js';

/** What to blend. `modelFile` and `weights` are for the Bi-LSTM among the default members. */
export interface AutoOptions extends BiLstmOptions {
  /** Blended with the last value, from equal weights. Default: `biLstm`, `quantileRegression` and `holtWinters`. */
  members?: readonly Predictor[];
}

/** The last value is seldom the best, so it starts low and has to earn more. */
const LAST_VALUE_PRIOR = 0.05;
const DEFAULT_PRIORS = [0.45, 0.35, 0.15];
/** Every weekday once. What came before would have all but faded from the weights. */
const REHEARSAL_MS = 7 * DAY_MS;
/** Neighbouring forecasts say nearly the same. This falls on no fixed minute of the hour. */
const REHEARSE_EVERY_MS = 7 * MINUTE_MS;
const FORECASTS_A_SLICE = 4;
/** A spike that is always forecast a little late widens the bands, which must not then tower over the week's peak. */
const ROOM_TO_GROW = 1.25;

/**
 * The predictor to use unless you have a reason for another. It blends its members by their recent pinball loss,
 * corrects its own coverage, and goes on without a member that fails.
 *
 * The models work on the square root of demand, where noise depends least on the level, and none depends on the
 * metric's unit. The network and the regression share 30 features: recent levels, extremes and volatility, the pattern
 * within the hour, and the same time on each of the last seven days. A day that stands alone is pulled in, while a
 * sharp rise that also came on this weekday last week is expected in full. In a long gap, their forecasts move towards
 * the usual level for that time.
 *
 * For each horizon and quantile, a member's weight grows with how much a move towards it would have lowered the blend's
 * loss over the last few days. Each band is then fitted to cover its share, in restless times as in calm ones, but
 * is never widened past a quarter above the week's peak. A member that fails is tried again within an hour. Each one's
 * status, weight and error are in `frame.forecasts[name].members`.
 *
 * The built-in models save a checkpoint once a day, so a restart does not replay the whole history. After a clean stop,
 * it forecasts as if it had not stopped. A crash also loses the forecasts that were not yet scored, so the weights,
 * which fade over three days, miss about one lead of scores.
 */
export function auto({ members, ...options }: AutoOptions = {}): Predictor {
  const weights = weightsFrom(options);
  if (members && (options.weights ?? options.modelFile))
    throw optionError(['members'], 'cannot stand beside a model: pass that to the biLstm among them');
  if (members && !(Array.isArray(members) && members.every((one: Partial<Predictor>) => one?.create))) {
    throw optionError(['members'], 'must be a list of predictors');
  }
  const priors = [LAST_VALUE_PRIOR, ...(members ? members.map(() => 1 / members.length) : DEFAULT_PRIORS)];
  return {
    name: 'auto',
    create(spec, saved) {
      const shared = new SharedTracker(spec);
      const others: readonly Predictor[] = members ?? [
        biLstmWith(weights, shared),
        regressionWith(shared),
        holtWinters(),
      ];
      return new AutoModel(spec, [lastValue(), ...others], priors, saved);
    },
  };
}
auto.schema = biLstm.schema;

type Saved = { names: string; members: Storable[]; blends: SavedBlend[] };

class AutoModel implements Model {
  private readonly names: string[];
  private readonly members: GuardedModel[];
  private readonly blends: Blend[];
  private readonly peak = new WeekPeak();
  private hasRecord: boolean;

  constructor(spec: ModelSpec, predictors: readonly Predictor[], priors: readonly number[], saved: Storable) {
    this.names = predictors.map(({ name }) => name);
    const old = (saved as Saved | undefined)?.names === this.names.join() ? (saved as Saved) : undefined;
    this.hasRecord = old !== undefined;
    this.members = predictors.map((predictor, i) => new GuardedModel(predictor, spec, old?.members[i]));
    this.blends = spec.horizonsMs.map(
      (horizonMs, h) => new Blend(spec.stepMs, horizonMs / spec.stepMs, spec.quantiles, priors, old?.blends[h]),
    );
  }

  *learn(history: History): Iterable<void> {
    if (!this.hasRecord) yield* this.rehearse(history);
    this.hasRecord = true;
    for (const blend of this.blends) blend.settle(history.last, history.at(history.last));
    for (const member of this.members) yield* member.learn(history);
  }

  forecast(history: History): Forecast | WarmingUp {
    const { members, blends } = this;
    const answers = members.map((member) => member.forecast(history));
    const forecasts = answers.map((answer) => ('values' in answer ? answer.values : undefined));
    if (forecasts.every((forecast) => !forecast)) return { warmingUp: 'none of its members has a forecast' };
    const widest = ROOM_TO_GROW * this.peak.of(history);
    const values = blends.map((blend, h) => blend.combine(history.last, forecasts, h, widest));

    const reports = answers.map((answer, m): BlendMemberReport => {
      let weight = 0;
      let error = 0;
      for (const blend of blends) {
        weight += blend.median.shares[m]! / blends.length;
        error += blend.median.error(m) / blends.length;
      }
      const problem = 'message' in answer ? answer.message : undefined;
      const status = forecasts[m] ? 'active' : problem === undefined ? 'warming-up' : 'failed';
      return { name: this.names[m]!, status, weight, error: Number.isNaN(error) ? undefined : error, problem };
    });
    return { values, members: reports };
  }

  hasLittleToLearn(history: History): boolean {
    return this.hasRecord && this.members.every((member) => member.hasLittleToLearn(history));
  }

  save(occasion?: SaveOccasion): Saved {
    const members = this.members.map((member) => member.save(occasion));
    return { names: this.names.join(), members, blends: this.blends.map((blend) => blend.save(occasion)) };
  }

  /** Forecasts its way through the end of the history, to earn the weights that living through it would have. */
  private *rehearse(history: History): Iterable<void> {
    const { first, last, stepMs } = history;
    const every = Math.max(1, Math.round(REHEARSE_EVERY_MS / stepMs));
    for (let step = Math.max(first + every, last - Math.ceil(REHEARSAL_MS / stepMs)); step < last; step++) {
      for (const blend of this.blends) blend.settle(step, history.at(step), every);
      if (step % every !== 0 || Number.isNaN(history.at(step))) continue;
      const past = asOf(history, step);
      for (const member of this.members) yield* member.learn(past);
      this.forecast(past);
      if (step % (every * FORECASTS_A_SLICE) === 0) yield;
    }
  }
}
