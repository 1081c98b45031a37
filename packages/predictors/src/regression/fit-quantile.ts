import { Feature } from '../features/layout.js';
import { createKernel } from '../kernel/create-kernel.js';
import type { Kernel } from '../kernel/kernel.js';
import { solveInPlace } from './cholesky.js';

/** A row of examples: the features, a zero, and the target. */
export const ROW = 32;
export const TARGET = ROW - 1;

/** Added to the diagonal, as a share of it: the features overlap heavily. */
const RIDGE = 0.015;
/** Also added, as if this many rows said that each feature has no effect: one that is rarely set is not trusted. */
const DOUBTING_ROWS = 30;
/** Residuals under this share of the mean target weigh the same, which keeps the weights finite. */
const SMOOTHING = 0.02;
/** Rows are summed in blocks that stay in the processor's cache, and that single precision can add up. */
const BLOCK = 128;

/** The vector whose product with a row is that row's residual. */
const RESIDUAL_AT = 0;
const WEIGHTS_AT = ROW;
const SUMS_AT = WEIGHTS_AT + BLOCK;
const ROWS_AT = SUMS_AT + ROW * ROW;
const WEIGHTED_AT = ROWS_AT + BLOCK * ROW;

// One for the whole process: a round runs to its end without yielding.
let shared: Kernel | undefined;

/**
 * Improves `coefficients` by one round of iteratively reweighted least squares on the pinball loss
 * (Schlossmacher, 1973). The targets of the `examples` must have a mean absolute value of 1.
 */
export function improveFit(examples: Float32Array, quantile: number, coefficients: Float64Array): void {
  const { heap, dotRows, scaleRows, multiplyAdd } = (shared ??= createKernel(WEIGHTED_AT + BLOCK * ROW));
  const size = Feature.count;
  const normal = new Float64Array(size * size);
  const moments = new Float64Array(size);
  for (let i = 0; i < size; i++) heap[RESIDUAL_AT + i] = -coefficients[i]!;
  heap[RESIDUAL_AT + TARGET] = 1;

  let weights = 0;
  for (let from = 0; from < examples.length; from += BLOCK * ROW) {
    const block = examples.subarray(from, from + BLOCK * ROW);
    heap.set(block, ROWS_AT);
    const rows = block.length / ROW;
    dotRows(WEIGHTS_AT, ROWS_AT, RESIDUAL_AT, rows, ROW);
    for (let at = WEIGHTS_AT; at < WEIGHTS_AT + rows; at++) {
      const residual = heap[at]!;
      weights += heap[at] = (residual > 0 ? quantile : 1 - quantile) / Math.max(Math.abs(residual), SMOOTHING);
    }
    scaleRows(WEIGHTED_AT, ROWS_AT, WEIGHTS_AT, rows, ROW);
    heap.fill(0, SUMS_AT, ROWS_AT);
    multiplyAdd(SUMS_AT, ROWS_AT, WEIGHTED_AT, size, rows, ROW, 1, ROW);
    for (let i = 0; i < size; i++) {
      moments[i]! += heap[SUMS_AT + i * ROW + TARGET]!;
      for (let j = 0; j <= i; j++) normal[i * size + j]! += heap[SUMS_AT + i * ROW + j]!;
    }
  }
  const doubt = (DOUBTING_ROWS * weights * ROW) / examples.length;
  for (let i = 0; i < size; i++) normal[i * size + i]! += RIDGE * normal[i * size + i]! + doubt;
  solveInPlace(normal, moments);
  if (moments.every(Number.isFinite)) coefficients.set(moments);
}
