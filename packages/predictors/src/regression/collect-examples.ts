import type { History, ModelSpec } from '@prescale/core';
import { Feature } from '../features/layout.js';
import { rootAt } from '../features/root-at.js';
import { Tracker } from '../features/tracker.js';
import { ROW, TARGET } from './fit-quantile.js';
import { borrowRows, MOST_ROWS } from './spare-rows.js';

/** The rows thin out with age by this power: the last week of four gets half of them. */
const RECENCY = 2.5;
const ROWS_A_SLICE = 20;

/**
 * Replays the history into rows of features and targets, one array for each of the horizons, scaled so that the
 * mean absolute target is 1. Rows are not kept between fits: they would be many times the size of the history.
 * The arrays are borrowed, for the caller to return.
 */
export function* collectExamples(history: History, spec: ModelSpec): Generator<void, Float32Array[]> {
  const tracker = new Tracker(spec, history.first);
  const { horizons, recent } = tracker;
  const span = history.last - history.first;
  const rows = Math.min(span, MOST_ROWS);
  const examples = horizons.map(() => ({ rows: borrowRows(), length: 0, total: 0 }));

  for (let row = 0; row < rows; row++) {
    if (row % ROWS_A_SLICE === ROWS_A_SLICE - 1) yield;
    const step = history.last - Math.ceil(rows - row + (span - rows) * (1 - row / rows) ** RECENCY);
    tracker.advance(history, step);
    if (recent.gap > 0) continue;
    for (let h = 0; h < horizons.length; h++) {
      const target = rootAt(history, step + horizons[h]!) - recent.base;
      if (Number.isNaN(target)) continue;
      const its = examples[h]!;
      const features = tracker.describe(history, h);
      // An error costs replicas in the unit of demand, so busy times matter more. The root tempers that.
      const importance = Math.sqrt(recent.base + features[Feature.volatilities + 2]!);
      for (let i = 0; i < features.length; i++) its.rows[its.length + i] = importance * features[i]!;
      its.rows[its.length + TARGET] = importance * target;
      its.length += ROW;
      its.total += importance * Math.abs(target);
    }
  }
  for (const { rows, length, total } of examples) {
    const factor = total > 0 ? length / ROW / total : 0;
    for (let i = 0; i < length; i++) rows[i]! *= factor;
    yield;
  }
  return examples.map(({ rows, length }) => rows.subarray(0, length));
}
