import { Calendar, unusualTimes } from '../calendar/calendar.js';
import { withEvents } from '../calendar/event-forecast.js';
import { beforeIgnored, learnable, unmultiplied, viewsAgree } from '../calendar/history-views.js';
import type { Forecast, History, Model, ModelSpec, Predictor } from '../contracts/predictor.js';
import type { SaveOccasion, Storable } from '../contracts/store.js';
import type { Calls } from '../frame/calls.js';
import { BAND_QUANTILE, type DemandForecast, forecastAt, type ForecastGrid } from '../frame/demand-forecast.js';
import type { Frame, LoopRuntime } from '../frame/frame.js';
import type { KnownEvent } from '../options/event-options.js';
import type { Sizing } from '../options/sizing-options.js';
import { DAY_MS } from '../time/duration.js';
import { type Fallback, fallbackNotice } from './fallback-notice.js';
import { GuardedModel } from './guarded-model.js';
import { modelSpecFor } from './horizons.js';
import { lastValue } from './last-value.js';
import { type SavedScorecard, Scorecard } from './scorecard.js';
import { type Answer, Tutor } from './tutor.js';

type Saved = {
  identity: string;
  fallback: Fallback;
  model: Storable;
  scorecard: SavedScorecard;
  /** The events through which the model saw the history, and the newest step that it saw. */
  events?: KnownEvent[];
  last?: number;
};

/** All that is learned from one revision of a history. */
interface Learned {
  identity: string;
  revision: string;
  spec: ModelSpec;
  tutor: Tutor;
  standIn: Model;
  /** Follows the demand of an ignored stretch, which the other two do not see. */
  follower: Model;
  scorecard: Scorecard;
}

const STAND_IN = lastValue();
/** On a virtual clock only a count ends endless learning. This one lets a blend first give up on a member. */
const MOST_SLICES = 100_000;

/** Forecasts one demand with its predictor, or with the last value while the predictor has not earned it. */
export class Forecaster {
  private learned: Learned | undefined;
  private saved: Saved | undefined;
  private fallback: Fallback;
  private readonly failedMembers = new Set<string>();
  /** The events that bear on the forecast, if any do. */
  private readonly calendar: Calendar | undefined;
  private last: number | undefined;

  constructor(
    private readonly demand: string,
    private readonly predictor: Predictor,
    private sizing: Sizing,
    saved: Storable,
  ) {
    this.saved = saved as Saved | undefined;
    this.fallback = this.saved?.fallback;
    this.calendar = unusualTimes(sizing);
  }

  async forecast(history: History, sizing: Sizing, frame: Frame, calls: Calls): Promise<DemandForecast | undefined> {
    const [{ calendar }, { stepMs, last }, { now, runtime }] = [this, history, frame];
    const learned = (this.learned = this.learnedFrom(history, sizing));
    const { spec, tutor, scorecard } = learned;
    const seen = calendar ? learnable(history, calendar) : history;
    this.last = last;
    const leadSteps = Math.ceil(sizing.leadMs / stepMs);
    const expected = scorecard.settle(seen, leadSteps);
    const answer = await tutor.ask(seen, runtime, calls);
    const own = ifReady(answer);

    let fallback: Fallback;
    if (!own) fallback = 'warmingUp' in answer ? 'warming-up' : 'failed';
    else if (scorecard.inaccurate) fallback = 'inaccurate';
    const trusted = fallback ? undefined : own;
    if (fallback !== 'failed' && calendar?.at(last * stepMs).ignored) fallback = 'ignored';
    const detail = 'warmingUp' in answer ? answer.warmingUp : 'message' in answer ? answer.message : '';
    if (fallback !== this.fallback) runtime.emit(fallbackNotice(this.demand, this.predictor.name, fallback, detail));
    this.fallback = fallback;
    if (own) this.announceFailures(own, runtime);
    const used = this.forecastToUse(trusted, history, seen, learned);
    if (!used) return undefined;

    // A loop that starts from a long history has made no forecast for its first lead, and would see no burst in it.
    if (scorecard.isBlank && (last - history.first) * stepMs >= DAY_MS) {
      for (let steps = 1; steps < leadSteps; steps++)
        scorecard.record(last + steps, NaN, NaN, bandOf(used, steps * stepMs));
    }
    // The predictor is scored on what it was shown, while bursts are told from what was expected, events and all.
    const predicted = own ? forecastAt(gridOf(own, spec), leadSteps * stepMs, 0.5) : NaN;
    scorecard.record(last + leadSteps, predicted, seen.at(last), bandOf(used, leadSteps * stepMs));

    // A source that reports late leaves the history's end behind the clock.
    const lagMs = Math.max(0, Math.floor(now / stepMs) - last) * stepMs;
    return {
      values: used.values,
      members: own?.members,
      horizonsMs: lagMs === 0 ? used.horizonsMs : used.horizonsMs.map((horizonMs) => horizonMs - lagMs),
      quantiles: spec.quantiles,
      predictor: fallback ? STAND_IN.name : this.predictor.name,
      fallback,
      error: scorecard.error,
      expected,
    };
  }

  save(occasion?: SaveOccasion): Saved | undefined {
    if (!this.learned) return this.saved;
    const { identity, tutor, scorecard } = this.learned;
    const { fallback, last } = this;
    const events = this.calendar?.events.slice();
    return { identity, fallback, model: tutor.model.save(occasion), scorecard: scorecard.save(), events, last };
  }

  /** The predictor's forecast if it is trusted, or else the stand-in's, with the events put back. */
  private forecastToUse(trusted: Forecast | undefined, history: History, seen: History, learned: Learned) {
    const [{ calendar }, { spec, standIn, follower }] = [this, learned];
    // However long an outage lasts, the stand-in expects the demand from before it to return.
    const usual = trusted ?? ifReady(standIn.forecast(calendar ? beforeIgnored(seen, calendar) : seen));
    if (!calendar) return usual && gridOf(usual, spec);
    const origin = history.last * spec.stepMs;
    const { ignored } = calendar.at(origin);
    const present = ignored ? ifReady(follower.forecast(unmultiplied(history, calendar))) : undefined;
    return withEvents({ ...spec, origin, newest: seen.at(seen.last), usual, present }, calendar, this.sizing);
  }

  /** Whether today's events leave the past as a saved model saw it. Changes that lie ahead of it do. */
  private seesSamePast({ events = [], last }: Saved, history: History): boolean {
    const { timezone } = this.sizing;
    const [before, now] = [new Calendar(events, timezone), this.calendar ?? new Calendar([], timezone)];
    return viewsAgree(before, now, history.first * history.stepMs, (last ?? history.last) * history.stepMs);
  }

  /** A new lead keeps the model, unless it needs other horizons. Then a new one learns the kept history. */
  private learnedFrom(history: History, sizing: Sizing): Learned {
    const { stepMs, revision } = history;
    const kept = this.learned?.revision === revision ? this.learned : undefined;
    if (kept && sizing === this.sizing) return kept;
    const spec = modelSpecFor((this.sizing = sizing), stepMs);
    const identity = JSON.stringify([this.predictor.name, spec, sizing.leadMs, revision]);
    if (kept && JSON.stringify(spec) === JSON.stringify(kept.spec)) return { ...kept, identity };
    const saved = this.saved?.identity === identity && this.seesSamePast(this.saved, history) ? this.saved : undefined;
    this.saved = undefined;
    const tutor = new Tutor(new GuardedModel(this.predictor, spec, saved?.model, MOST_SLICES));
    const [standIn, follower] = [STAND_IN.create(spec), STAND_IN.create(spec)];
    return { identity, revision, spec, tutor, standIn, follower, scorecard: new Scorecard(spec, saved?.scorecard) };
  }

  private announceFailures({ members = [] }: Forecast, { emit }: LoopRuntime): void {
    const { demand, failedMembers } = this;
    for (const { name, status, problem } of members) {
      if (status !== 'failed') failedMembers.delete(name);
      if (status !== 'failed' || failedMembers.has(name)) continue;
      failedMembers.add(name);
      const message = `Forecasting ${demand} without ${name}, which failed: ${problem}`;
      emit({ level: 'warning', code: 'member-failed', message, data: { demand, member: name } });
    }
  }
}

const bandOf = (grid: ForecastGrid, aheadMs: number) => ({
  median: forecastAt(grid, aheadMs, 0.5),
  upper: forecastAt(grid, aheadMs, BAND_QUANTILE),
});
const ifReady = (answer: Answer) => ('values' in answer ? answer : undefined);
const gridOf = ({ values }: Forecast, { horizonsMs, quantiles }: ModelSpec) => ({ horizonsMs, quantiles, values });
