import { DAY_MS, SECOND_MS } from '@prescale/core';
import type { FleetSetup } from '@prescale/core/simulate';
import { layMinimums } from '../minimums.js';
import type { Scaler, ScalerSettings, Terms } from '../scaler.js';
import { proposalOf } from './ideal-hpa.js';
import { type CountModel, HoltWintersModel, LinearModel } from './phpa-models.js';
import { RecentMax } from './recent-max.js';
import { leadOf, needsOf, perReplica, stepsIn } from './steps.js';
import { delaysMsOf, TARGETS } from './sweep.js';

/** The line is fitted to this many leads. A short history chases noise, and a long one lags. */
export const HISTORY_LEADS = [2, 6];
const SMOOTHING = { alpha: 0.5, beta: 0, gamma: 0.2 };

interface Variant {
  readonly settings: ScalerSettings;
  /** Its `syncPeriod`, in steps. */
  readonly period: number;
  readonly create: () => CountModel;
}

/** jthomperoo's Predictive Horizontal Pod Autoscaler. */
export const predictiveHpa: Scaler = {
  id: 'predictive-hpa',
  name: 'Predictive HPA',
  note: "The higher of the HPA's proposal and a forecast of it, with no limit on its rate. Its linear model syncs at each step and looks a lead ahead. Its Holt-Winters model looks one sync ahead, so it syncs once a lead; the season is a day, and the start values are ours. The model, target, scale-down window and minimum are tuned.",
  *attempts(terms) {
    const { setup } = terms;
    const needs = needsOf(setup);
    const counts = new Int32Array(needs.length);
    const underMinimums = layMinimums(terms, 'minReplicas');
    for (const { settings, period, create } of variantsFor(setup)) {
      for (const delayMs of delaysMsOf(setup)) {
        const window = Math.ceil(stepsIn(delayMs, setup) / period);
        for (const target of TARGETS) {
          run(new Phpa(target, create(), window), period, needs, terms, counts);
          const tuned = { averageValue: perReplica(target, setup), stabilizationWindowSeconds: delayMs / SECOND_MS };
          yield* underMinimums({ ...settings, ...tuned }, counts);
        }
      }
    }
  },
};

/** Predictive HPA with its default `decisionType`, the maximum. `window` is the scale-down window, in syncs. */
export class Phpa {
  private readonly decisions: RecentMax;

  constructor(
    private readonly target: number,
    private readonly model: CountModel,
    window: number,
  ) {
    this.decisions = new RecentMax(window);
  }

  /** The count that follows `current`, before the minimum and the maximum. It holds when `total` is NaN. */
  sync(current: number, total: number): number {
    const hasFailed = Number.isNaN(total);
    const proposal = proposalOf(total, this.target, current);
    const forecast = this.model.next(hasFailed ? NaN : proposal);
    const decision = hasFailed ? current : Math.max(proposal, forecast);
    return Math.max(decision, Math.min(current, this.decisions.push(decision)));
  }
}

function variantsFor(setup: FleetSetup): Variant[] {
  const [lead, day, { stepMs }] = [leadOf(setup), stepsIn(DAY_MS, setup), setup.trace];
  const linear = HISTORY_LEADS.map((leads) => ({
    settings: { type: 'Linear', syncPeriod: stepMs, historySize: leads * lead, lookAhead: lead * stepMs },
    period: 1,
    create: () => new LinearModel(leads * lead, lead),
  }));
  // A season must be a whole number of syncs, and at least two.
  let period = lead;
  while (period < day && day % period !== 0) period++;
  if (period >= day) return linear;
  const settings = { type: 'HoltWinters', syncPeriod: period * stepMs, seasonalPeriods: day / period, ...SMOOTHING };
  return [...linear, { settings, period, create: () => new HoltWintersModel(day / period, SMOOTHING) }];
}

function run(phpa: Phpa, period: number, needs: Float64Array, terms: Terms, counts: Int32Array): void {
  const { minReplicas, maxReplicas } = terms;
  for (let t = 0, syncAt = 0, current = minReplicas; t < needs.length; t++) {
    if (t === syncAt) {
      current = Math.min(maxReplicas, Math.max(minReplicas, phpa.sync(current, needs[t]!)));
      syncAt += period;
    }
    counts[t] = current;
  }
}
