import { DAY_MS } from '@prescale/core';
import type { FleetSetup } from '@prescale/core/simulate';
import type { ScalerSettings } from '../scaler.js';
import { IdealHpa } from './ideal-hpa.js';
import { type CountModel, HoltWintersModel, LinearModel } from './phpa-models.js';
import { leadOf, stepsIn } from './steps.js';
import { type Decide, swept, TARGETS, tuningsOf } from './sweep.js';

/** The line is fitted to this many leads. A short history chases noise, and a long one lags. */
export const HISTORY_LEADS = [2, 6];
const SMOOTHING = { alpha: 0.5, beta: 0, gamma: 0.2 };

/** jthomperoo's Predictive Horizontal Pod Autoscaler. */
export const predictiveHpa = swept({
  id: 'predictive-hpa',
  name: 'Predictive HPA',
  note: "The higher of the HPA's proposal and a forecast of it, with no limit on its rate. Its linear model syncs at each step and looks a lead ahead. Its Holt-Winters model looks one sync ahead, so it syncs once a lead; the season is a day, and the start values are ours. The model, target, scale-down window and minimum are tuned.",
  minimum: { name: 'minReplicas' },
  *variants({ setup }, needs) {
    for (const { settings, period, create } of modelsFor(setup)) {
      for (const { target, rate, delay, seconds } of tuningsOf(setup, TARGETS)) {
        const start = (): Decide => {
          const phpa = new Phpa(target, create(), Math.ceil(delay / period));
          return (current, t) => (t % period === 0 ? phpa.sync(current, needs[t]!) : current);
        };
        yield [{ ...settings, averageValue: rate, stabilizationWindowSeconds: seconds }, start];
      }
    }
  },
});

/** Predictive HPA with its default `decisionType`, the maximum. */
export class Phpa extends IdealHpa {
  constructor(target: number, model: CountModel, window: number) {
    super(target, window, model);
  }
}

/** Each with its `syncPeriod` in steps. */
function modelsFor(setup: FleetSetup): { settings: ScalerSettings; period: number; create: () => CountModel }[] {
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
