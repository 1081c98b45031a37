import { formatDuration, MINUTE_MS } from '@prescale/core';
import type { Scaler } from '../scaler.js';
import { Kalman } from './kalman.js';
import { leadOf, perReplica, roundUp, stepsIn } from './steps.js';
import { type Decide, swept, TARGETS } from './sweep.js';

const DEFAULT_INTERVAL_MS = 3 * MINUTE_MS;

/** Takes one interval's mean demand, and forecasts the next. */
type Predictor = Pick<Kalman, 'next'>;

/** NVIDIA Dynamo's planner with its `constant` predictor. */
export const dynamoLastValue = planner('dynamo-last-value', 'last value', () => ({ next: (value) => value }));

/** The same with its `kalman` predictor. */
export const dynamoKalman = planner('dynamo-kalman', 'Kalman', () => new Kalman());

function planner(id: string, predictorName: string, createPredictor: () => Predictor): Scaler {
  return swept({
    id,
    name: `Dynamo planner (${predictorName})`,
    note: `Sizes for a forecast (${predictorName}) of the next interval. It has no scale-down delay, so a longer interval is what lets a replica finish booting. Its reactive loop is taken to meet each step's demand at once. The interval, that loop, the rate for each replica and the minimum are tuned.`,
    minimum: { name: 'min_endpoint' },
    *variants({ setup }, needs) {
      const [usual, lead] = [stepsIn(DEFAULT_INTERVAL_MS, setup), leadOf(setup)];
      // An interval of a lead cancels no order. The reactive loop follows demand up, so it suits the longer ones.
      for (const [reactive, intervals] of Object.entries({ off: [usual, lead], on: [lead, 3 * lead] })) {
        for (const steps of intervals) {
          const loads = plannedLoads(needs, steps, createPredictor(), reactive === 'on');
          const interval = formatDuration(steps * setup.trace.stepMs);
          for (const target of TARGETS) {
            const decide: Decide = (_, t) => roundUp(loads[t]! / target);
            yield [{ interval, reactive, engineRate: perReplica(target, setup) }, () => decide];
          }
        }
      }
    },
  });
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
