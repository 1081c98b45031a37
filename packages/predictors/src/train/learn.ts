import { createRandom } from '@prescale/core/simulate';
import { layoutFor } from '../bi-lstm/shape.js';
import { Adam, scheduledRate } from './adam.js';
import type { Job } from './job.js';
import type { Examples } from './examples.js';
import { Graph, type Tf } from './graph.js';
import { widen } from './widen.js';

const BATCH_SIZE = 64;
const HORIZONS_A_ROW = 4;
const PEAK_RATE = 0.01;
/** Pretrained weights know more than one trace can teach, so they move this much as fast as those of side signals. */
const PRETRAINED_PACE = 0.03;
/** Pulls towards the weights that training started from, not towards zero. */
const WEIGHT_DECAY = 1;
/** How often all side signals are hidden from an example, and otherwise how often each one is. */
const [ALL_MISSING, ONE_MISSING] = [0.25, 0.1];

/** Learns from the examples, and yields after each batch. Returns the change to add to the weights in `start`. */
export function* learn(
  tf: Tf,
  start: Float32Array,
  examples: Examples,
  { batches, seed }: Pick<Job, 'batches' | 'seed'>,
): Generator<number, Float32Array> {
  const { rows, sides, horizonsMs } = examples;
  const random = createRandom(seed);
  const below = (limit: number): number => Math.floor(random.uniform() * limit);
  const draw = (): Float32Array => {
    const areAllMissing = random.uniform() < ALL_MISSING;
    const missing = [...sides.keys()].filter(() => areAllMissing || random.uniform() < ONE_MISSING);
    const horizons = Array.from({ length: HORIZONS_A_ROW }, () => below(horizonsMs.length));
    return examples.select(rows[below(rows.length)]!, horizons, missing);
  };

  const pretrained = { sides: [], values: new Float32Array(layoutFor(0).length).fill(PRETRAINED_PACE) };
  const paces = widen(pretrained, sides).values.map((pace) => pace || 1);
  const graph = new Graph(tf, HORIZONS_A_ROW, sides.length);
  const adam = new Adam(new Float32Array(start.length), WEIGHT_DECAY);
  const [weights, gradient] = [start.slice(), new Float32Array(start.length)];
  for (let batch = 1; batch <= batches; batch++) {
    graph.differentiate(weights, Array.from({ length: BATCH_SIZE }, draw), gradient);
    adam.step(gradient, scheduledRate(PEAK_RATE, batch / batches));
    for (let i = 0; i < weights.length; i++) weights[i] = start[i]! + paces[i]! * adam.weights[i]!;
    yield batch;
  }
  return weights.map((weight, i) => weight - start[i]!);
}
