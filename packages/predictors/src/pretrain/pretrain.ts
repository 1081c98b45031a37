import { Adam, scheduledRate } from '../train/adam.js';
import { Graph, type Tf } from '../train/graph.js';
import { evenExamples, eventfulExamples, HORIZONS_AN_EXAMPLE } from './corpus.js';
import { Dice } from './dice.js';
import { initialWeights } from './initial-weights.js';

/** One round of pretraining, on series of its own. */
export interface Round {
  seed: number;
  examples: (seed: number) => Float32Array[];
  series: number;
  batches: number;
  peakRate: number;
}

/** How the shipped weights are made: a round on all kinds of demand, and one that sharpens the rare moments. */
export const RECIPE: readonly Round[] = [
  { seed: 1, examples: evenExamples, series: 12_000, batches: 30_000, peakRate: 0.003 },
  { seed: 2, examples: eventfulExamples, series: 4000, batches: 9000, peakRate: 0.001 },
];

const BATCH_SIZE = 384;
const WEIGHT_DECAY = 0.02;
const HELD_OUT_SERIES = 100;
const REPORTS = 20;

/** Trains on generated series only, from `start` or from nothing. `report` gets the loss on series not trained on. */
export function pretrain(
  tf: Tf,
  round: Round,
  start: Float32Array | undefined,
  report: (batch: number, heldOutLoss: number) => void,
): Float32Array {
  const dice = new Dice(round.seed);
  const corpus = (series: number): Float32Array[] =>
    Array.from({ length: series }, () => round.examples(dice.whole(0, 2 ** 32 - 1))).flat();
  const heldOut = corpus(HELD_OUT_SERIES);
  const rows = corpus(round.series);

  const graph = new Graph(tf, HORIZONS_AN_EXAMPLE, 0);
  const adam = new Adam(start?.slice() ?? initialWeights(dice), WEIGHT_DECAY);
  const gradient = new Float32Array(adam.weights.length);
  for (let batch = 1; batch <= round.batches; batch++) {
    const drawn = Array.from({ length: BATCH_SIZE }, () => dice.pick(rows));
    graph.differentiate(adam.weights, drawn, gradient);
    adam.step(gradient, scheduledRate(round.peakRate, batch / round.batches));
    if (batch % Math.ceil(round.batches / REPORTS) === 0) report(batch, graph.loss(adam.weights, heldOut));
  }
  return adam.weights;
}
