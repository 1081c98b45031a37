import { HOUR_MS } from '@prescale/core';
import { Network } from '../bi-lstm/network.js';
import { QUANTILES } from '../bi-lstm/shape.js';
import { EMPHASIS } from './graph.js';
import type { Examples } from './examples.js';
import { runRow } from './run-row.js';

/** How new weights fare, as multiples of the old ones' figures: 0.8 is a fifth less. */
export interface RelativeScore {
  /** The pinball loss, over all quantiles. */
  readonly loss: number;
  /** The absolute error of the median. */
  readonly error: number;
}

/** The score at one time ahead. */
export interface HorizonScore extends RelativeScore {
  /** The time ahead, in milliseconds. */
  readonly horizonMs: number;
}

/** New weights against old, as a mean over the horizons and at each. */
export interface Comparison extends RelativeScore {
  /** The score at each time ahead, nearest first. */
  readonly horizons: readonly HorizonScore[];
  /** For a model with side signals: the `loss` when both old and new go without them all. */
  readonly lossWithoutSides?: number;
  /** Why the new weights are not to be used, if they are not. */
  readonly objection?: string;
}

/** The comparison on the end of the trace, which neither training nor any choice has seen. */
export interface TrainValidation extends Comparison {
  /** The first time in that stretch, in epoch milliseconds. */
  readonly from: number;
  /** The last time in it. */
  readonly to: number;
}

/** A smaller gain is as likely to be chance. */
const WORTH_KEEPING = 0.995;
/** One horizon is scored on few independent outcomes, so it gets some room. Past an hour they get fewer still. */
const mostAt = (horizonMs: number): number => 1 + 0.1 * Math.sqrt(Math.max(1, horizonMs / HOUR_MS));
const MOST_WITHOUT_SIDES = 1.05;

/** Makes a function that compares weights with the `old` on these examples, in the kernel that will run them. */
export function compareWith(old: Float32Array, examples: Examples): (values: Float32Array) => Comparison {
  const { horizonsMs, rows, sides } = examples;
  const [allHorizons, allSides] = [[...horizonsMs.keys()], [...sides.keys()]];
  const against = (these: readonly Float32Array[]): ((values: Float32Array) => HorizonScore[]) => {
    const before = totals(old, examples, these);
    return (values) =>
      totals(values, examples, these).flatMap(({ horizonMs, loss, error }, h) =>
        before[h]!.error > 0 ? { horizonMs, loss: loss / before[h]!.loss, error: error / before[h]!.error } : [],
      );
  };
  const withSides = against(rows);
  const without =
    sides.length > 0 ? against(rows.map((row) => examples.select(row, allHorizons, allSides))) : undefined;

  return (values) => {
    const horizons = withSides(values);
    const lossWithoutSides = without && mean(without(values), 'loss');
    const comparison = { loss: mean(horizons, 'loss'), error: mean(horizons, 'error'), horizons, lossWithoutSides };
    return { ...comparison, objection: objectionTo(comparison) };
  };
}

/** Worded so that a figure that is NaN is an objection. */
export function objectionTo({ loss, horizons, lossWithoutSides = 1 }: Comparison): string | undefined {
  if (!(loss < WORTH_KEEPING)) return 'they are no better';
  if (!horizons.every((one) => one.loss <= mostAt(one.horizonMs))) return 'they are clearly worse at some horizon';
  if (!(lossWithoutSides <= MOST_WITHOUT_SIDES)) return 'they are clearly worse while the side signals are missing';
  return undefined;
}

function totals(values: Float32Array, examples: Examples, rows: readonly Float32Array[]): HorizonScore[] {
  const { layout, sides, horizonsMs } = examples;
  const network = new Network({ sides, values });
  const sums = horizonsMs.map((horizonMs) => ({ horizonMs, loss: 0, error: 0 }));
  for (const row of rows) {
    const changes = runRow(network, row, layout);
    sums.forEach((sum, h) => {
      const importance = row[layout.importances + h]!;
      QUANTILES.forEach((quantile, q) => {
        const miss = row[layout.targets + h]! - changes[h * QUANTILES.length + q]!;
        sum.loss += importance * EMPHASIS[q]! * miss * (miss > 0 ? quantile : quantile - 1);
        if (q === 0) sum.error += importance * Math.abs(miss);
      });
    });
  }
  return sums;
}

function mean(scores: readonly RelativeScore[], key: keyof RelativeScore): number {
  return scores.length === 0 ? 1 : scores.reduce((sum, score) => sum + score[key], 0) / scores.length;
}
