import type { History } from '../contracts/predictor.js';
import type { ForecastBand } from '../frame/demand-forecast.js';
import { DAY_MS, HOUR_MS } from '../time/duration.js';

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

/** What was said at one step about one lead later. */
type Pending = { step: number; predicted: number; lastValue: number; median: number; upper: number };

/** Sums that fade with age. */
type Totals = { count: number; predictor: number; lastValue: number; demand: number };

export type SavedScorecard = { pending: Pending[]; totals: Totals; scored: number; inaccurate: boolean };

/** Holds forecasts until their time comes, and knows how the predictor compares with the last value. */
export class Scorecard {
  private readonly card: SavedScorecard;
  private readonly fade: number;

  constructor(
    private readonly stepMs: number,
    saved?: SavedScorecard,
  ) {
    const totals = { count: 0, predictor: 0, lastValue: 0, demand: 0 };
    this.card = saved ?? { pending: [], totals, scored: -Infinity, inaccurate: false };
    this.fade = 0.5 ** (stepMs / HALF_LIFE_MS);
  }

  get inaccurate(): boolean {
    return this.card.inaccurate;
  }

  /** Whether it holds no forecast for any time to come. */
  get isBlank(): boolean {
    return this.card.pending.length === 0;
  }

  get error(): { predictor: number; lastValue: number } | undefined {
    const { count, predictor, lastValue } = this.card.totals;
    return count === 0 ? undefined : { predictor: predictor / count, lastValue: lastValue / count };
  }

  /** Scores what has come due, and returns the forecast that was used for the newest step. */
  settle(history: History, leadSteps: number): ForecastBand | undefined {
    const { pending } = this.card;
    while (pending.length > 0 && pending[0]!.step <= history.last) {
      const due = pending[0]!;
      if (due.step > this.card.scored) this.score(due, history, leadSteps);
      if (due.step === history.last) return { median: due.median, upper: due.upper };
      pending.shift();
    }
    return undefined;
  }

  /** `predicted` is the predictor's own median, even when it is not used, or NaN if it had none. */
  record(step: number, predicted: number, lastValue: number, { median, upper }: ForecastBand): void {
    const { pending } = this.card;
    if (pending.at(-1)?.step === step) pending.pop();
    pending.push({ step, predicted, lastValue, median, upper });
  }

  save(): SavedScorecard {
    return this.card;
  }

  private score({ step, predicted, lastValue }: Pending, history: History, leadSteps: number): void {
    const actual = history.at(step);
    if (Number.isNaN(actual + predicted + lastValue)) return;
    const { card, fade } = this;
    const { totals } = card;
    card.scored = step;
    totals.count = fade * totals.count + 1;
    totals.demand = fade * totals.demand + actual;
    totals.lastValue = fade * totals.lastValue + Math.abs(lastValue - actual);
    const worst = WORST_ERROR * Math.max(actual, lastValue, totals.demand / totals.count);
    totals.predictor = fade * totals.predictor + Math.min(Math.abs(predicted - actual), worst || Infinity);

    const doubt = Math.max(1, Math.sqrt(FULL_RECORD_MS / (totals.count * this.stepMs)));
    const allowed = (card.inaccurate ? GOOD_AGAIN : CLEARLY_WORSE * doubt) * totals.lastValue;
    const excess = totals.predictor - allowed - NEGLIGIBLE * totals.demand;
    const isWorse = Math.round(totals.count) >= FEWEST_SCORES && excess > 0;
    card.inaccurate = isWorse && (card.inaccurate || excess > this.benefitOfDoubt(history, leadSteps));
  }

  /**
   * A forecast that rises early for a recurring step errs before the last value does. A record that began after the last
   * such step has not seen the last value pay for one, so the predictor is allowed what that would cost.
   */
  private benefitOfDoubt(history: History, leadSteps: number): number {
    const { stepMs, card } = this;
    const recordFrom = history.last - Math.round(card.totals.count) - leadSteps;
    let largest = 0;
    for (let step = history.last - Math.ceil(LONGEST_PATTERN_MS / stepMs); step < recordFrom; step++) {
      largest = Math.max(largest, Math.abs(history.at(step + leadSteps) - history.at(step)) || 0);
    }
    return largest * leadSteps;
  }
}
