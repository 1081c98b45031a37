import type * as TensorFlow from '@tensorflow/tfjs';
import {
  FIRST_LAYER,
  layoutFor,
  PATCH,
  PATCHES,
  QUANTILES,
  type TensorName,
  UNITS,
  widthsFor,
} from '../bi-lstm/shape.js';
import { rowLayout } from './dataset.js';

export type Tf = typeof TensorFlow;
type Tensor = TensorFlow.Tensor;
type Tensors = Record<TensorName, Tensor>;

/** The network in TensorFlow.js. The cost there is per operation, so both LSTMs run as one batch. */
export class Graph {
  constructor(
    private readonly tf: Tf,
    private readonly horizons: number,
    private readonly sides: number,
  ) {}

  /** The changes forecast, in scales: for each row, each horizon and each of `QUANTILES`. */
  predict(weights: Float32Array, rows: readonly Float32Array[]): Float32Array {
    return this.tf.tidy(() => this.forward(this.toTensors(weights), rows).dataSync<'float32'>());
  }

  /** The mean pinball loss. */
  loss(weights: Float32Array, rows: readonly Float32Array[]): number {
    return this.tf.tidy(() => this.pinball(this.toTensors(weights), rows).dataSync()[0]!);
  }

  /** The same, with its gradient written to `gradient`. */
  differentiate(weights: Float32Array, rows: readonly Float32Array[], gradient: Float32Array): number {
    const { tf } = this;
    const slots = Object.entries(layoutFor(this.sides).slots);
    return tf.tidy(() => {
      const named = (list: Tensor[]) => Object.fromEntries(slots.map(([name], i) => [name, list[i]])) as Tensors;
      const differentiated = tf.valueAndGrads((...list: Tensor[]) => this.pinball(named(list), rows));
      const { value, grads } = differentiated(Object.values(this.toTensors(weights)));
      slots.forEach(([, { at }], i) => gradient.set(grads[i]!.dataSync(), at));
      return value.dataSync()[0]!;
    });
  }

  private pinball(weights: Tensors, rows: readonly Float32Array[]): Tensor {
    const { tf, horizons } = this;
    const layout = rowLayout(horizons, this.sides);
    const column = (at: number): Tensor => this.gather(rows, at, horizons, [rows.length * horizons, 1]);
    const residuals = tf.sub(column(layout.targets), this.forward(weights, rows));
    const misses = residuals.dataSync();
    const importances = column(layout.importances).dataSync();
    // The loss is linear on either side of the target, so its slopes can be constants of the graph.
    const slopes = Float32Array.from(misses, (miss, i) => {
      const quantile = QUANTILES[i % QUANTILES.length]!;
      const importance = importances[Math.floor(i / QUANTILES.length)]! * EMPHASIS[i % QUANTILES.length]!;
      return (importance * (miss > 0 ? quantile : quantile - 1)) / misses.length;
    });
    return tf.sum(tf.mul(residuals, tf.tensor(slopes, residuals.shape)));
  }

  private forward(weights: Tensors, rows: readonly Float32Array[]): Tensor {
    const { tf, horizons } = this;
    const widths = widthsFor(this.sides);
    const layout = rowLayout(horizons, this.sides);
    const [batch, all] = [rows.length, rows.length * horizons];

    const present = tf.concat([...this.lstms(weights.lstm, rows), this.gather(rows, layout.shared, widths.shared)], 1);
    const shared = tf.matMul(present, weights.shared);
    const perHorizon = this.gather(rows, layout.horizons, horizons * widths.horizon, [all, widths.horizon]);
    const repeated = tf.reshape(tf.concat(Array<Tensor>(horizons).fill(shared), 1), [batch * horizons, FIRST_LAYER]);
    const first = tf.relu(tf.add(repeated, tf.matMul(perHorizon, weights.horizon)));
    const second = tf.relu(tf.add(tf.matMul(first, weights.hidden), weights.hiddenBias));
    const gates = tf.add(tf.matMul(second, weights.gates), weights.gateBias);

    const terms = this.gather(rows, layout.terms, horizons * widths.terms, [all, 1, widths.terms]);
    const sums = tf.sum(tf.mul(tf.reshape(gates, [all, QUANTILES.length, widths.terms]), terms), 2);
    // The first sum is the median, and each other the distance to the next quantile, so they cannot cross.
    const [median, distances] = tf.split(sums, [1, QUANTILES.length - 1], 1);
    const running = QUANTILES.slice(1).map((_, from) => QUANTILES.map((_, to) => (to > from ? 1 : 0)));
    return tf.add(median!, tf.matMul(tf.abs(distances!), tf.tensor2d(running)));
  }

  /** The final outputs of the forward and the backward LSTM. */
  private lstms(kernel: Tensor, rows: readonly Float32Array[]): Tensor[] {
    const { tf } = this;
    let cell = tf.zeros([2, rows.length, UNITS]);
    let hidden = cell;
    for (let patch = 0; patch < PATCHES; patch++) {
      const inputs = new Float32Array(2 * rows.length * (PATCH + 1)).fill(1);
      let at = 0;
      for (const from of [patch * PATCH, (PATCHES - 1 - patch) * PATCH]) {
        for (const row of rows) {
          for (let k = 0; k < PATCH; k++) inputs[at + k] = row[from + k]!;
          at += PATCH + 1;
        }
      }
      const joined = tf.concat([tf.tensor(inputs, [2, rows.length, PATCH + 1]), hidden], 2);
      const [input, forget, candidate, output] = tf.split(tf.matMul(joined, kernel), 4, 2);
      cell = tf.add(tf.mul(tf.sigmoid(input!), tf.tanh(candidate!)), tf.mul(tf.sigmoid(forget!), cell));
      hidden = tf.mul(tf.sigmoid(output!), tf.tanh(cell));
    }
    return tf.unstack(hidden);
  }

  private gather(rows: readonly Float32Array[], at: number, length: number, shape = [rows.length, length]): Tensor {
    const values = new Float32Array(rows.length * length);
    rows.forEach((row, i) => values.set(row.subarray(at, at + length), i * length));
    return this.tf.tensor(values, shape);
  }

  private toTensors(weights: Float32Array): Tensors {
    const entries = Object.entries(layoutFor(this.sides).slots).map(([name, { shape, at, length }]) => [
      name,
      this.tf.tensor(weights.slice(at, at + length), shape),
    ]);
    return Object.fromEntries(entries) as Tensors;
  }
}

/** Far quantiles have small losses, which are scaled up to match. The median, on which the rest stand, counts double. */
export const EMPHASIS = QUANTILES.map((quantile) => (quantile === 0.5 ? 2 : 1) / Math.sqrt(quantile * (1 - quantile)));
