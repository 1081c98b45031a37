import { createHistory, MINUTE_MS } from '@prescale/core';
import { widthsFor } from '../bi-lstm/shape.js';
import { Feature, Seasonal } from '../features/layout.js';
import { encodeExamples, rowLayout } from '../train/dataset.js';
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

const LAYOUT = rowLayout(HORIZONS_AN_EXAMPLE, 0);

const OVERSAMPLING = 8;
/** A time is eventful when one of these features is over so many scales. */
const OMENS = [
  Feature.levels + 1,
  Feature.narrow + Seasonal.yesterdayRise,
  Feature.narrow + Seasonal.lastWeekRise,
  Feature.narrow + Seasonal.highestRise,
];
const EVENTFUL_SCALES = 5;

/** Examples from one generated series, at evenly likely times. The seed decides everything. */
export function evenExamples(seed: number): Float32Array[] {
  return examplesOfSeries(new Dice(seed), ORIGINS_A_SERIES, false);
}

/**
 * The same, with more series that keep office hours, and many more of the rare times at which a large change is in
 * the air. They are picked by the inputs alone, so the quantiles learned stay true.
 */
export function eventfulExamples(seed: number): Float32Array[] {
  const dice = new Dice(seed);
  const all = examplesOfSeries(dice, OVERSAMPLING * ORIGINS_A_SERIES, dice.chance(0.2));
  const eventful = new Set(all.filter(isEventful));
  const share = Math.min(1, Math.max(1 / OVERSAMPLING, ORIGINS_A_SERIES / 2 / eventful.size));
  const kept = all.filter((row) => dice.chance(eventful.has(row) ? share : 1 / OVERSAMPLING));
  // Each then counts for less, so that the usual times are not neglected.
  const discount = 1 / Math.sqrt(share * OVERSAMPLING);
  return kept.map((row) =>
    row.map((value, i) => (i >= LAYOUT.importances && eventful.has(row) ? discount * value : value)),
  );
}

function isEventful(row: Float32Array): boolean {
  return HORIZON_MINUTES.some((_, h) =>
    OMENS.some((feature) => Math.abs(row[LAYOUT.terms + h * widthsFor(0).terms + feature]!) > EVENTFUL_SCALES),
  );
}

function examplesOfSeries(dice: Dice, count: number, keepsHours: boolean): Float32Array[] {
  const stepMinutes = dice.pick(STEP_MINUTES);
  const stepMs = stepMinutes * MINUTE_MS;
  const steps = Math.round((dice.pick(keepsHours ? [9, 16, 24] : [3, 5, 7, 9, 12, 16, 20]) * 1440) / stepMinutes);
  const history = createHistory({ values: generateSeries(dice, stepMinutes, steps, keepsHours), stepMs });

  const horizons = HORIZON_MINUTES.map((choices) => Math.ceil(dice.pick(choices) / stepMinutes)).sort((a, b) => a - b);
  // The first hours are a sliver of a series, and would otherwise hardly be learned.
  const origin = (): number =>
    Math.floor(dice.chance(0.08) ? dice.logBetween(4, 1440 / stepMinutes) : dice.between(4, steps));
  const origins = Array.from({ length: count }, origin).sort((a, b) => a - b);
  return encodeExamples(history, { stepMs, horizonsMs: horizons.map((h) => h * stepMs), timezone: 'UTC' }, [], origins);
}
