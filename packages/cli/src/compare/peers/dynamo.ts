import { formatDuration, MINUTE_MS } from '@prescale/core';
import type { FleetSetup } from '@prescale/core/simulate';
import { layMinimums } from '../minimums.js';
import type { Scaler } from '../scaler.js';
import { Kalman } from './kalman.js';
import { leadOf, needsOf, perReplica, roundUp, stepsIn } from './steps.js';
import { TARGETS } from './sweep.js';

const DEFAULT_INTERVAL_MS = 3 * MINUTE_MS;

/** Takes one interval's mean demand, and forecasts the next. */
type Predictor = Pick<Kalman, 'next'>;

/** NVIDIA Dynamo's planner with its `constant` predictor. */
export const dynamoLastValue = planner('dynamo-last-value', 'last value', () => ({ next: (value) => value }));

/** The same with its `kalman` predictor. */
export const dynamoKalman = planner('dynamo-kalman', 'Kalman', () => new Kalman());

function planner(id: string, predictorName: string, createPredictor: () => Predictor): Scaler {
  return {
    id,
    name: `Dynamo planner (${predictorName})`,
    note: `Sizes for a forecast (${predictorName}) of the next interval. It has no scale-down delay, so a longer interval is what lets a replica finish booting. Its reactive loop is taken to meet each step's demand at once. The interval, that loop, the rate for each replica and the minimum are tuned.`,
    *attempts(terms) {
      const { setup } = terms;
      const needs = needsOf(setup);
      const counts = new Int32Array(needs.length);
      const underMinimums = layMinimums(terms, 'min_endpoint');
      for (const { interval, isReactive } of variantsFor(setup)) {
        const loads = plannedLoads(needs, interval, createPredictor(), isReactive);
        const variant = {
          interval: formatDuration(interval * setup.trace.stepMs),
          reactive: isReactive ? 'on' : 'off',
        };
        for (const target of TARGETS) {
          sizeFor(loads, target, counts);
          yield* underMinimums({ ...variant, engineRate: perReplica(target, setup) }, counts);
        }
      }
    },
  };
}

/** An interval of a lead cancels no order. The reactive loop follows demand up, so it suits the longer ones. */
function variantsFor(setup: FleetSetup): { interval: number; isReactive: boolean }[] {
  const lead = leadOf(setup);
  return [
    { interval: stepsIn(DEFAULT_INTERVAL_MS, setup), isReactive: false },
    { interval: lead, isReactive: false },
    { interval: lead, isReactive: true },
    { interval: 3 * lead, isReactive: true },
  ];
}

/**
 * The load that the planner sizes for at each step. It forecasts at the end of each `interval` steps, from the mean of
 * those that are known. Until the first forecast it follows demand, and in a gap it holds.
 */
export function plannedLoads(
  needs: Float64Array,
  interval: number,
  predictor: Predictor,
  isReactive: boolean,
): Float64Array {
  let [sum, known, planned, load] = [0, 0, NaN, 0];
  return needs.map((need, t) => {
    if (need >= 0) {
      sum += need;
      known++;
    }
    if ((t + 1) % interval === 0 && known > 0) [planned, sum, known] = [predictor.next(sum / known), 0, 0];
    if (need >= 0) load = Number.isNaN(planned) ? need : Math.max(planned, isReactive ? need : 0);
    return load;
  });
}

function sizeFor(loads: Float64Array, target: number, counts: Int32Array): void {
  for (let t = 0; t < loads.length; t++) counts[t] = roundUp(loads[t]! / target);
}
