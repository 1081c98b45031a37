import { createRandom } from '@prescale/core/simulate';
import { describe, expect, it } from 'vitest';
import { rowLayout } from '../train/dataset.js';
import { Graph } from '../train/graph.js';
import { layersInputs, layersModel } from '../train/layers-model.fixture.js';
import { runRow } from '../train/run-row.js';
import { loadTensorFlow } from '../train/tensorflow.js';
import { Network } from './network.js';
import { layoutFor, QUANTILES, widthsFor } from './shape.js';

const { tf } = await loadTensorFlow('wasm');
const random = createRandom(1);
const normals = (length, spread) => Float32Array.from({ length }, () => spread * random.normal());

function byLayers(weights, rows, horizons) {
  const sides = weights.sides.length;
  const model = layersModel(tf, weights, horizons);
  return rows.flatMap((row) => {
    const { terms, targets } = rowLayout(horizons, sides);
    const gates = tf.reshape(model.predict(layersInputs(tf, row, horizons, sides)), [horizons, QUANTILES.length, -1]);
    const sums = tf.sum(tf.mul(gates, tf.tensor(row.slice(terms, targets), [horizons, 1, widthsFor(sides).terms])), 2);
    return sums
      .arraySync()
      .flatMap(([median, ...distances]) => [median, ...distances.map((one) => (median += Math.abs(one)))]);
  });
}

const byGraph = ({ sides, values }, rows, horizons) => new Graph(tf, horizons, sides.length).predict(values, rows);

describe.each([
  { sides: [], horizons: 1 },
  { sides: [], horizons: 21 },
  { sides: ['cpu'], horizons: 3 },
  { sides: ['cpu', 'memory', 'latency'], horizons: 6 },
])('with the side signals $sides and $horizons horizons', ({ sides, horizons }) => {
  const weights = { sides, values: normals(layoutFor(sides.length).length, 0.15) };
  const layout = rowLayout(horizons, sides.length);
  const rows = Array.from({ length: 3 }, () => normals(layout.length, 1));

  it.each([
    ['the training graph', byGraph],
    ['a model of layers', byLayers],
  ])('the network equals %s in TensorFlow.js', (_, reference) => {
    const network = new Network(weights);
    const ours = rows.flatMap((row) => [...runRow(network, row, layout)]);
    const theirs = [...reference(weights, rows, horizons)];
    const size = Math.max(...theirs.map(Math.abs));
    expect(size).toBeGreaterThan(1);
    expect(ours).toHaveLength(theirs.length);
    expect(Math.max(...ours.map((value, i) => Math.abs(value - theirs[i]))) / size).toBeLessThan(1e-4);
  });
});
