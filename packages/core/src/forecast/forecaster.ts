import type { Notice } from '../contracts/context.js';
import type { Forecast, History, MemberReport, Model, ModelSpec, Predictor } from '../contracts/predictor.js';
import type { Storable } from '../contracts/store.js';
import type { Calls } from '../frame/calls.js';
import { type DemandForecast, forecastAt } from '../frame/demand-forecast.js';
import type { Frame, Runtime } from '../frame/frame.js';
import type { Sizing } from '../options/sizing-options.js';
import { GuardedModel } from './guarded-model.js';
import { modelSpecFor } from './horizons.js';
import { lastValue } from './last-value.js';
import { type SavedScorecard, Scorecard } from './scorecard.js';

type Fallback = DemandForecast['fallback'];
type Saved = { identity: string; fallback: Fallback; model: Storable; scorecard: SavedScorecard };

/** All that is learned from one revision of a history. */
interface Learned {
  revision: string;
  identity: string;
  spec: ModelSpec;
  model: GuardedModel;
  standIn: Model;
  scorecard: Scorecard;
}

const STAND_IN = lastValue();

/** Forecasts one demand with its predictor, or with the last value while the predictor has not earned it. */
export class Forecaster {
  private learned: Learned | undefined;
  private saved: Saved | undefined;
  private fallback: Fallback;
  private readonly failedMembers = new Set<string>();

  constructor(
    private readonly demand: string,
    private readonly predictor: Predictor,
    private readonly sizing: Sizing,
    saved: Storable,
  ) {
    this.saved = saved as Saved | undefined;
    this.fallback = this.saved?.fallback;
  }

  async forecast(history: History, { now, runtime }: Frame, calls: Calls): Promise<DemandForecast | undefined> {
    if (this.learned?.revision !== history.revision) this.learned = this.start(history);
    const { spec, model, standIn, scorecard } = this.learned;
    const { stepMs, quantiles } = spec;
    const expected = scorecard.settle(history);
    const answer = await model.forecast(history, runtime, calls);
    const own = 'values' in answer ? answer : undefined;

    let fallback: Fallback;
    if (!own) fallback = 'warmingUp' in answer ? 'warming-up' : 'failed';
    else if (scorecard.inaccurate) fallback = 'inaccurate';
    if (fallback !== this.fallback) {
      const detail = 'warmingUp' in answer ? answer.warmingUp : 'message' in answer ? answer.message : '';
      runtime.emit(this.announce(fallback, detail));
      this.fallback = fallback;
    }
    if (own?.members) this.announceFailures(own.members, runtime);
    const used = fallback ? standIn.forecast(history) : own!;
    if ('warmingUp' in used) return undefined;

    const leadSteps = Math.ceil(this.sizing.leadMs / stepMs);
    const atLead = ({ values }: Forecast, quantile: number): number =>
      forecastAt({ horizonsMs: spec.horizonsMs, quantiles, values }, leadSteps * stepMs, quantile);
    const band = { median: atLead(used, 0.5), upper: atLead(used, this.sizing.quantile) };
    scorecard.record(history.last + leadSteps, own ? atLead(own, 0.5) : NaN, history.at(history.last), band);

    // A source that reports late leaves the history's end behind the clock.
    const lagMs = Math.max(0, Math.floor(now / stepMs) - history.last) * stepMs;
    return {
      values: used.values,
      members: own?.members,
      horizonsMs: lagMs === 0 ? spec.horizonsMs : spec.horizonsMs.map((horizonMs) => horizonMs - lagMs),
      quantiles,
      predictor: fallback ? STAND_IN.name : this.predictor.name,
      fallback,
      error: scorecard.error,
      expected,
    };
  }

  save(): Saved | undefined {
    if (!this.learned) return this.saved;
    const { identity, model, scorecard } = this.learned;
    return { identity, fallback: this.fallback, model: model.save(), scorecard: scorecard.save() };
  }

  private start({ stepMs, revision }: History): Learned {
    const spec = modelSpecFor(this.sizing, stepMs);
    const identity = JSON.stringify([this.predictor.name, spec, this.sizing.leadMs, revision]);
    const saved = this.saved?.identity === identity ? this.saved : undefined;
    this.saved = undefined;
    return {
      revision,
      identity,
      spec,
      model: new GuardedModel(this.predictor, spec, saved?.model),
      standIn: STAND_IN.create(spec),
      scorecard: new Scorecard(stepMs, saved?.scorecard),
    };
  }

  private announceFailures(members: readonly MemberReport[], { emit }: Runtime): void {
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

  private announce(fallback: Fallback, detail: string): Notice {
    const { demand, predictor } = this;
    const data = { demand, predictor: predictor.name };
    const instead = `Forecasting ${demand} by its last value, as ${predictor.name}`;
    switch (fallback) {
      case undefined:
        return {
          level: 'info',
          code: 'predictor-ready',
          message: `Forecasting ${demand} with ${predictor.name}`,
          data,
        };
      case 'warming-up':
        return { level: 'info', code: 'predictor-warming-up', message: `${instead} is warming up: ${detail}`, data };
      case 'failed':
        return { level: 'error', code: 'predictor-failed', message: `${instead} failed: ${detail}`, data };
      case 'inaccurate':
        return { level: 'warning', code: 'predictor-inaccurate', message: `${instead} has been clearly worse`, data };
    }
  }
}
