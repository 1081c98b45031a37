import { createHistory, MINUTE_MS } from '@prescale/core';
import { encodeExamples } from '../train/dataset.js';
import { Dice } from './dice.js';
import { generateSeries } from './generate-series.js';

export const HORIZONS_AN_EXAMPLE = 3;
const ORIGINS_A_SERIES = 200;
const STEP_MINUTES = [1, 1, 1, 1, 1, 1, 2, 5, 5, 5, 10, 10, 15];
const HORIZON_MINUTES = [
  [2, 5, 5, 10, 10, 10],
  [10, 15, 20, 25, 30, 30],
  [30, 35, 40, 45, 50, 60, 60, 90, 120, 240],
];

/** The examples of one generated series. The seed decides everything. */
export function examplesOfSeries(seed: number): Float32Array[] {
  const dice = new Dice(seed);
  const stepMinutes = dice.pick(STEP_MINUTES);
  const stepMs = stepMinutes * MINUTE_MS;
  const steps = Math.round((dice.pick([3, 5, 7, 9, 12, 16, 20]) * 1440) / stepMinutes);
  const history = createHistory({ values: generateSeries(dice, stepMinutes, steps), stepMs });

  const horizons = HORIZON_MINUTES.map((choices) => Math.ceil(dice.pick(choices) / stepMinutes)).sort((a, b) => a - b);
  // The first hours are a sliver of a series, and would otherwise hardly be learned.
  const origin = (): number =>
    Math.floor(dice.chance(0.08) ? dice.logBetween(4, 1440 / stepMinutes) : dice.between(4, steps));
  const origins = Array.from({ length: ORIGINS_A_SERIES }, origin).sort((a, b) => a - b);
  return encodeExamples(history, { stepMs, horizonsMs: horizons.map((h) => h * stepMs), timezone: 'UTC' }, [], origins);
}
