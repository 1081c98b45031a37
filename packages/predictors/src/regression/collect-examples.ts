import type { History, ModelSpec } from '@prescale/core';
import { FEATURES, Tracker } from '../features/tracker.js';
import type { Examples } from './fit-quantile.js';

const MOST_ROWS = 8000;
const ROWS_A_SLICE = 1000;

/** Replays the history for one horizon. Features are not kept between fits: they would be many times its size. */
export function* collectExamples(history: History, spec: ModelSpec, horizonMs: number): Generator<void, Examples> {
  const horizon = horizonMs / spec.stepMs;
  const span = Math.max(0, history.last - horizon - history.first);
  const rows = Math.min(span, MOST_ROWS);
  const features = new Float32Array(rows * FEATURES);
  const targets = new Float32Array(rows);
  const tracker = new Tracker({ ...spec, horizonsMs: [horizonMs] }, history.first);

  let count = 0;
  for (let row = 0; row < rows; row++) {
    if (row % ROWS_A_SLICE === ROWS_A_SLICE - 1) yield;
    const step = history.first + Math.floor((row * span) / rows);
    tracker.advance(history, step);
    const target = Math.sqrt(history.at(step + horizon)) - tracker.base;
    if (Number.isNaN(target + history.at(step))) continue;
    tracker.describe(0, features, count * FEATURES);
    targets[count++] = target;
  }
  return { features, targets: targets.subarray(0, count), width: FEATURES };
}
