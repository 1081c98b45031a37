import { createRandom } from '@prescale/core/simulate';
import { lastValue, seasonalNaive } from '@prescale/predictors';
import { forecast } from '../backtest/forecast.js';
import { analyse } from '../findings/analyse.js';

const START = Date.UTC(2025, 0, 6);
const STEP_MS = 300_000;
const DAY = 288;

/** Days with a spike from 06:00 to 07:00 in UTC. */
export function spikingDays(days: number) {
  const { normal } = createRandom(1);
  return Array.from({ length: days * DAY }, (_, t) => (t % DAY >= 72 && t % DAY < 84 ? 300 : 100) + 2 * normal());
}

/** The findings and the timeline of a real backtest of `values`. */
export async function backtestOf(values: number[], { policy: extra = {}, ...inputs } = {}) {
  const isLong = values.length > 4 * DAY;
  const [policy, warmup] = [{ lead: '30m', ...extra }, isLong ? '2d' : '0s'];
  const trace = { start: START, stepMs: STEP_MS, values };
  const predictor = isLong ? seasonalNaive() : lastValue();
  const job = { setup: { trace, capacityPerReplica: 10, predictor, warmup }, policy, predictor: predictor.name };
  return analyse({
    ...{ ...job, ...(await forecast(job, { warn() {} })), label: 'demand', flagsWith: () => [] },
    hpa: { spec: { averageValue: 7 }, isAssumed: true },
    ...{ isFloor: true, wish: {}, gpusPerReplica: 1, configure: () => 'mode: shadow\n', ...inputs },
  });
}

/** Histories that a report could trip on. */
export const AWKWARD = {
  'no demand': Array(5 * DAY).fill(0),
  'steady demand': Array(5 * DAY).fill(70),
  gaps: spikingDays(6).map((value, t) => (t % 500 > 380 ? NaN : value)),
  'two rows': [5, 50],
  'a few rows with a gap': [5, NaN, 80, 3, 0],
  'tiny demand': spikingDays(1).map((value) => value / 1e9),
};
