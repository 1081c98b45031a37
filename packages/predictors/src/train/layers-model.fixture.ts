import type { LayersModel, SymbolicTensor, Tensor } from '@tensorflow/tfjs';
import { type BiLstmWeights, FIRST_LAYER, layoutFor, LSTM_INPUTS, PATCH, PATCHES } from '../bi-lstm/shape.js';
import { QUANTILES, SECOND_LAYER, UNITS, widthsFor } from '../bi-lstm/shape.js';
import { rowLayout } from './dataset.js';
import type { Tf } from './graph.js';

/** The network up to its gates, as a user of TensorFlow.js would write it. It shares no code with `Graph`. */
export function layersModel(tf: Tf, { sides, values }: BiLstmWeights, horizons: number): LayersModel {
  const widths = widthsFor(sides.length);
  const { slots } = layoutFor(sides.length);
  const tensor = (at: number, ...shape: number[]) =>
    tf.tensor(values.slice(at, at + shape.reduce((a, b) => a * b)), shape);
  const gates = 4 * UNITS;
  const lstmWeights = [0, 1].flatMap((direction) => {
    const at = slots.lstm.at + direction * LSTM_INPUTS * gates;
    return [
      tensor(at, PATCH, gates),
      tensor(at + (PATCH + 1) * gates, UNITS, gates),
      tensor(at + PATCH * gates, gates),
    ];
  });
  const firstInputs = 2 * UNITS + widths.shared + widths.horizon;
  const outputs = QUANTILES.length * widths.terms;

  const sequence = tf.input({ shape: [PATCHES, PATCH] });
  const shared = tf.input({ shape: [widths.shared] });
  const perHorizon = tf.input({ shape: [horizons, widths.horizon] });
  const layer = tf.layers.lstm({ units: UNITS, recurrentActivation: 'sigmoid', recurrentInitializer: 'zeros' });
  const read = tf.layers.bidirectional({ layer, mergeMode: 'concat' }).apply(sequence) as SymbolicTensor;
  const present = tf.layers.repeatVector({ n: horizons }).apply(tf.layers.concatenate().apply([read, shared]));
  const output = [
    tf.layers.dense({ units: FIRST_LAYER, activation: 'relu', useBias: false }),
    tf.layers.dense({ units: SECOND_LAYER, activation: 'relu' }),
    tf.layers.dense({ units: outputs }),
  ].reduce(
    (input, dense) => dense.apply(input),
    tf.layers.concatenate().apply([present as SymbolicTensor, perHorizon]),
  );

  const model = tf.model({ inputs: [sequence, shared, perHorizon], outputs: output as SymbolicTensor });
  model.setWeights([
    ...lstmWeights,
    // The tensors `shared` and `horizon` lie one after the other.
    tensor(slots.shared.at, firstInputs, FIRST_LAYER),
    ...[slots.hidden, slots.hiddenBias, slots.gates, slots.gateBias].map(({ at, shape }) => tensor(at, ...shape)),
  ]);
  return model;
}

/** The inputs of that model for one example. */
export function layersInputs(tf: Tf, row: Float32Array, horizons: number, sides: number): Tensor[] {
  const [layout, widths] = [rowLayout(horizons, sides), widthsFor(sides)];
  return [
    tf.tensor(row.slice(layout.sequence, layout.shared), [1, PATCHES, PATCH]),
    tf.tensor(row.slice(layout.shared, layout.horizons), [1, widths.shared]),
    tf.tensor(row.slice(layout.horizons, layout.terms), [1, horizons, widths.horizon]),
  ];
}
