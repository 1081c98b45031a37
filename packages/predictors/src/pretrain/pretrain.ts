import { Adam, scheduledRate } from '../train/adam.js';
import { Graph, type Tf } from '../train/graph.js';
import { examplesOfSeries, HORIZONS_AN_EXAMPLE } from './corpus.js';
import { Dice } from './dice.js';
import { initialWeights } from './initial-weights.js';

/** How the shipped weights are made. */
export const RECIPE = { seed: 1, series: 12_000, batches: 30_000, batchSize: 384, peakRate: 0.003, weightDecay: 0.02 };

const HELD_OUT_SERIES = 100;
const REPORTS = 20;

/** Trains a network from nothing, on generated series only. `report` gets the loss on series that it never saw. */
export function pretrain(
  tf: Tf,
  recipe: typeof RECIPE,
  report: (batch: number, heldOutLoss: number, weights: Float32Array) => void,
): Float32Array {
  const dice = new Dice(recipe.seed);
  const corpus = (series: number): Float32Array[] =>
    Array.from({ length: series }, () => examplesOfSeries(dice.whole(0, 2 ** 32 - 1))).flat();
  const heldOut = corpus(HELD_OUT_SERIES);
  const rows = corpus(recipe.series);

  const graph = new Graph(tf, HORIZONS_AN_EXAMPLE, 0);
  const adam = new Adam(initialWeights(dice), recipe.weightDecay);
  const gradient = new Float32Array(adam.weights.length);
  for (let batch = 1; batch <= recipe.batches; batch++) {
    const drawn = Array.from({ length: recipe.batchSize }, () => dice.pick(rows));
    graph.differentiate(adam.weights, drawn, gradient);
    adam.step(gradient, scheduledRate(recipe.peakRate, batch / recipe.batches));
    if (batch % Math.ceil(recipe.batches / REPORTS) === 0)
      report(batch, graph.loss(adam.weights, heldOut), adam.weights);
  }
  return adam.weights;
}
