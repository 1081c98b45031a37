import { Calendar, unusualTimes } from '../calendar/calendar.js';
import { withEvents } from '../calendar/event-forecast.js';
import { beforeIgnored, learnable, unmultiplied, viewsAgree } from '../calendar/history-views.js';
import type { Forecast, History, BlendMemberReport, Model, ModelSpec, Predictor } from '../contracts/predictor.js';
import type { Storable } from '../contracts/store.js';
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
  revision: string;
  spec: ModelSpec;
  model: GuardedModel;
  standIn: Model;
  /** Follows the demand of an ignored stretch, which the other two do not see. */
  follower: Model;
  scorecard: Scorecard;
}

const STAND_IN = lastValue();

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
    const { now, runtime } = frame;
    if (sizing !== this.sizing) this.follow(sizing);
    if (this.learned?.revision !== history.revision) this.learned = this.start(history);
    const { calendar, learned } = this;
    const { spec, model, scorecard } = learned;
    const { stepMs, quantiles } = spec;
    const seen = calendar ? learnable(history, calendar) : history;
    this.last = history.last;
    const leadSteps = Math.ceil(sizing.leadMs / stepMs);
    const expected = scorecard.settle(seen, leadSteps);
    const answer = await model.forecast(seen, runtime, calls);
    const own = 'values' in answer ? answer : undefined;

    let fallback: Fallback;
    if (!own) fallback = 'warmingUp' in answer ? 'warming-up' : 'failed';
    else if (scorecard.inaccurate) fallback = 'inaccurate';
    const trusted = fallback ? undefined : own;
    if (fallback !== 'failed' && calendar?.at(history.last * stepMs).ignored) fallback = 'ignored';
    if (fallback !== this.fallback) {
      const detail = 'warmingUp' in answer ? answer.warmingUp : 'message' in answer ? answer.message : '';
      runtime.emit(fallbackNotice(this.demand, this.predictor.name, fallback, detail));
      this.fallback = fallback;
    }
    if (own?.members) this.announceFailures(own.members, runtime);
    const used = this.forecastToUse(trusted, history, learned);
    if (!used) return undefined;

    const atLead = (grid: ForecastGrid, quantile: number): number => forecastAt(grid, leadSteps * stepMs, quantile);
    if (scorecard.isBlank && (history.last - history.first) * stepMs >= DAY_MS)
      expectUntilLead(scorecard, used, history, leadSteps);
    const band = { median: atLead(used, 0.5), upper: atLead(used, BAND_QUANTILE) };
    // The predictor is scored on what it was shown, while bursts are told from what was expected, events and all.
    scorecard.record(history.last + leadSteps, own ? atLead(gridOf(own, spec), 0.5) : NaN, seen.at(seen.last), band);

    // A source that reports late leaves the history's end behind the clock.
    const lagMs = Math.max(0, Math.floor(now / stepMs) - history.last) * stepMs;
    return {
      values: used.values,
      members: own?.members,
      horizonsMs: lagMs === 0 ? used.horizonsMs : used.horizonsMs.map((horizonMs) => horizonMs - lagMs),
      quantiles,
      predictor: fallback ? STAND_IN.name : this.predictor.name,
      fallback,
      error: scorecard.error,
      expected,
    };
  }

  save(): Saved | undefined {
    if (!this.learned) return this.saved;
    const { spec, revision, model, scorecard } = this.learned;
    const identity = this.identityOf(spec, revision);
    const { fallback, calendar, last } = this;
    const events = calendar && [...calendar.events];
    return { identity, fallback, model: model.save(), scorecard: scorecard.save(), events, last };
  }

  /** The predictor's forecast if it is trusted, or else the stand-in's, with the events put back. */
  private forecastToUse(trusted: Forecast | undefined, history: History, learned: Learned): ForecastGrid | undefined {
    const { calendar, sizing } = this;
    const { spec, standIn, follower } = learned;
    if (!calendar) {
      const forecast = trusted ?? forecastOf(standIn, history);
      return forecast && gridOf(forecast, spec);
    }
    const origin = history.last * spec.stepMs;
    const seen = learnable(history, calendar);
    // However long an outage lasts, the stand-in expects the demand from before it to return.
    const usual = trusted ?? forecastOf(standIn, beforeIgnored(seen, calendar));
    const present = calendar.at(origin).ignored ? forecastOf(follower, unmultiplied(history, calendar)) : undefined;
    return withEvents({ ...spec, origin, newest: seen.at(seen.last), usual, present }, calendar, sizing);
  }

  /** Whether today's events leave the past as a saved model saw it. Changes that lie ahead of it do. */
  private seesSamePast({ events = [], last }: Saved, history: History): boolean {
    if (events.length === 0 && !this.calendar) return true;
    const { timezone } = this.sizing;
    const [before, now] = [new Calendar(events, timezone), this.calendar ?? new Calendar([], timezone)];
    return viewsAgree(before, now, history.first * history.stepMs, (last ?? history.last) * history.stepMs);
  }

  /** A new lead keeps the model, unless it needs other horizons. Then a new one learns the kept history. */
  private follow(sizing: Sizing): void {
    this.sizing = sizing;
    const spec = this.learned?.spec;
    if (spec && JSON.stringify(spec) !== JSON.stringify(modelSpecFor(sizing, spec.stepMs))) this.learned = undefined;
  }

  private identityOf(spec: ModelSpec, revision: string): string {
    return JSON.stringify([this.predictor.name, spec, this.sizing.leadMs, revision]);
  }

  private start(history: History): Learned {
    const { stepMs, revision } = history;
    const spec = modelSpecFor(this.sizing, stepMs);
    const identity = this.identityOf(spec, revision);
    const saved = this.saved?.identity === identity && this.seesSamePast(this.saved, history) ? this.saved : undefined;
    this.saved = undefined;
    return {
      revision,
      spec,
      model: new GuardedModel(this.predictor, spec, saved?.model),
      standIn: STAND_IN.create(spec),
      follower: STAND_IN.create(spec),
      scorecard: new Scorecard(stepMs, saved?.scorecard),
    };
  }

  private announceFailures(members: readonly BlendMemberReport[], { emit }: LoopRuntime): void {
    const { demand, failedMembers } = this;
    for (const { name, status, problem } of members) {
      if (status !== 'failed') failedMembers.delete(name);
      else if (!failedMembers.has(name)) {
        failedMembers.add(name);
        const message = `Forecasting ${demand} without ${name}, which failed: ${problem}`;
        emit({ level: 'warning', code: 'member-failed', message, data: { demand, member: name } });
      }
    }
  }
}

/** A loop that starts from a long history has made no forecast for its first lead, and would see no burst in it. */
function expectUntilLead(scorecard: Scorecard, grid: ForecastGrid, { last, stepMs }: History, leadSteps: number): void {
  for (let steps = 1; steps < leadSteps; steps++) {
    const [median, upper] = [forecastAt(grid, steps * stepMs, 0.5), forecastAt(grid, steps * stepMs, BAND_QUANTILE)];
    scorecard.record(last + steps, NaN, NaN, { median, upper });
  }
}

function forecastOf(model: Model, history: History): Forecast | undefined {
  const answer = model.forecast(history);
  return 'values' in answer ? answer : undefined;
}

function gridOf({ values }: Forecast, { horizonsMs, quantiles }: ModelSpec): ForecastGrid {
  return { horizonsMs, quantiles, values };
}
