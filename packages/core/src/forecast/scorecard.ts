import type { History, ModelSpec } from '../contracts/predictor.js';
import type { ForecastBand } from '../frame/demand-forecast.js';
import { DAY_MS, HOUR_MS } from '../time/duration.js';
import { PendingForecasts } from './pending-forecasts.js';

const HALF_LIFE_MS = DAY_MS;
/** Falling back whenever a forecast merely trails the last value gives up most of its gain. */
const CLEARLY_WORSE = 1.5;
const GOOD_AGAIN = 1.35;
/** A record shorter than this has to be worse still, as a few errors prove little. */
const FULL_RECORD_MS = 2 * HOUR_MS;
const FEWEST_SCORES = 5;
/** An error under this share of demand is never held against a predictor. */
const NEGLIGIBLE = 0.002;
/** An error counts for at most this many times the demand, so that one absurd forecast is lived down in days. */
const WORST_ERROR = 10;
/** A week, and the day before it. */
const LONGEST_PATTERN_MS = 8 * DAY_MS;

/** What was said about a step, one lead before it. */
type Pending = { step: number; predicted: number; lastValue: number; median: number; upper: number };

/** Sums that fade with age. */
type Totals = { count: number; predictor: number; lastValue: number; demand: number };

export type SavedScorecard = { pending: Pending[]; totals: Totals; scored: number; inaccurate: boolean };

/** Holds forecasts until their time comes, and knows how the predictor compares with the last value. */
export class Scorecard {
  inaccurate = false;
  private scored = -Infinity;
  private totals: Totals = { count: 0, predictor: 0, lastValue: 0, demand: 0 };
  private readonly pending: PendingForecasts;
  private readonly stepMs: number;
  /** The furthest horizon, in steps. It lies past any lead that the spec serves. */
  private readonly reach: number;
  /** The step that the newest forecast is for. */
  private until = NaN;

  constructor({ stepMs, horizonsMs }: ModelSpec, saved?: SavedScorecard) {
    [this.stepMs, this.reach] = [stepMs, horizonsMs.at(-1)! / stepMs];
    this.pending = new PendingForecasts(this.reach, 4);
    if (saved) ({ totals: this.totals, scored: this.scored, inaccurate: this.inaccurate } = saved);
    for (const due of saved?.pending ?? []) this.record(due.step, due.predicted, due.lastValue, due);
  }

  /** Whether it has never been given a forecast. */
  get isBlank(): boolean {
    return Number.isNaN(this.until);
  }

  get error(): { predictor: number; lastValue: number } | undefined {
    const { count, predictor, lastValue } = this.totals;
    return count === 0 ? undefined : { predictor: predictor / count, lastValue: lastValue / count };
  }

  /** Scores what has come due, and returns the forecast that was used for the newest step. */
  settle(history: History, leadSteps: number): ForecastBand | undefined {
    for (const due of this.between(this.scored + 1, history.last)) this.score(due, history, leadSteps);
    return this.between(history.last, history.last).map(({ median, upper }) => ({ median, upper }))[0];
  }

  /** `predicted` is the predictor's own median, even when it is not used, or NaN if it had none. */
  record(step: number, predicted: number, lastValue: number, { median, upper }: ForecastBand): void {
    this.pending.values.set([predicted, lastValue, median, upper], this.pending.add((this.until = step)));
  }

  save(): SavedScorecard {
    const { totals, scored, inaccurate } = this;
    return { pending: this.between(scored, Infinity), totals, scored, inaccurate };
  }

  private between(from: number, to: number): Pending[] {
    const [{ values }, found] = [this.pending, [] as Pending[]];
    for (let step = Math.max(from, this.until - this.reach + 1); step <= Math.min(to, this.until); step++) {
      const at = this.pending.find(step);
      if (at === undefined) continue;
      const [predicted, lastValue, median, upper] = [values[at]!, values[at + 1]!, values[at + 2]!, values[at + 3]!];
      found.push({ step, predicted, lastValue, median, upper });
    }
    return found;
  }

  private score({ step, predicted, lastValue }: Pending, history: History, leadSteps: number): void {
    const actual = history.at(step);
    if (Number.isNaN(actual + predicted + lastValue)) return;
    const [{ totals, stepMs, inaccurate }, fade] = [this, 0.5 ** (this.stepMs / HALF_LIFE_MS)];
    this.scored = step;
    totals.count = fade * totals.count + 1;
    totals.demand = fade * totals.demand + actual;
    totals.lastValue = fade * totals.lastValue + Math.abs(lastValue - actual);
    const worst = WORST_ERROR * Math.max(actual, lastValue, totals.demand / totals.count);
    totals.predictor = fade * totals.predictor + Math.min(Math.abs(predicted - actual), worst || Infinity);

    const doubt = Math.max(1, Math.sqrt(FULL_RECORD_MS / (totals.count * stepMs)));
    const allowed = (inaccurate ? GOOD_AGAIN : CLEARLY_WORSE * doubt) * totals.lastValue;
    const excess = totals.predictor - allowed - NEGLIGIBLE * totals.demand;
    const isWorse = Math.round(totals.count) >= FEWEST_SCORES && excess > 0;
    this.inaccurate = isWorse && (inaccurate || excess > this.benefitOfDoubt(history, leadSteps));
  }

  /**
   * A forecast that rises early for a recurring step errs before the last value does. A record that began after the last
   * such step has not seen the last value pay for one, so the predictor is allowed what that would cost.
   */
  private benefitOfDoubt(history: History, leadSteps: number): number {
    const recordFrom = history.last - Math.round(this.totals.count) - leadSteps;
    let largest = 0;
    for (let step = history.last - Math.ceil(LONGEST_PATTERN_MS / this.stepMs); step < recordFrom; step++) {
      largest = Math.max(largest, Math.abs(history.at(step + leadSteps) - history.at(step)) || 0);
    }
    return largest * leadSteps;
  }
}
