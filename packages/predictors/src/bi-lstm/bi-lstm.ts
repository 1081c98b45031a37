import { checkOptions, optionError } from '@prescale/core';
import type { Forecast, History, Model, ModelSpec, Predictor, Schema, WarmingUp } from '@prescale/core';
import { trustEarlierDays } from '../features/trust-earlier-days.js';
import { catchUp } from '../features/catch-up.js';
import { Checkpoint, type SavedCheckpoint } from '../features/checkpoint.js';
import { SharedTracker } from '../features/shared-tracker.js';
import { normalQuantile } from './normal-quantile.js';
import { toDemands } from '../features/to-demands.js';
import { Encoder } from './encoder.js';
import { readModelFile } from './model-file.js';
import { MOST_HORIZONS, Network } from './network.js';
import { pretrainedWeights } from './pretrained.js';
import { type BiLstmWeights, layoutFor, QUANTILES } from './shape.js';

const FEWEST_VALUES = 5;

/** Which weights to forecast with. */
export interface BiLstmOptions {
  /** The path of a model file from `prescale train`, which is read at once. */
  modelFile?: string;
  /** Or weights from `train` or `decodeModelFile`. With neither, the pretrained ones are used. */
  weights?: BiLstmWeights;
}

const schema: Schema = {
  type: 'object',
  additionalProperties: false,
  properties: {
    modelFile: {
      type: 'string',
      minLength: 1,
      description: 'The path of a model file from prescale train. Default: the pretrained weights',
    },
  },
};

const networks = new WeakMap<BiLstmWeights, Network>();

/**
 * A bidirectional LSTM over the last 60 steps, beside features of earlier days and their record on this demand.
 * It is pretrained on generated series, so it forecasts from the fifth value on.
 *
 * It has 49,000 weights. The outputs of its two LSTMs, the features and their record go through two layers, which
 * choose a weight for every feature and quantile. That is how it finds out what to trust in a workload that it has
 * never seen. It runs in a WebAssembly SIMD kernel, and never loads TensorFlow.
 */
export function biLstm(options: BiLstmOptions = {}): Predictor {
  return biLstmWith(weightsFrom(options));
}
biLstm.schema = schema;

/** With `shared`, it is for one model alone, which leads the others that read that tracker. */
export function biLstmWith(weights: BiLstmWeights, shared?: SharedTracker): Predictor {
  return {
    name: 'bi-lstm',
    create(spec, saved) {
      if (spec.horizonsMs.length > MOST_HORIZONS) throw optionError(['horizonsMs'], `must be ${MOST_HORIZONS} at most`);
      if (!networks.has(weights)) networks.set(weights, new Network(weights));
      const checkpoint = new Checkpoint(spec.stepMs, saved as SavedCheckpoint | undefined, weights.sides);
      return new BiLstmModel(
        spec,
        networks.get(weights)!,
        weights.sides,
        shared ?? new SharedTracker(spec),
        checkpoint,
      );
    },
  };
}

export function weightsFrom({ weights, ...options }: BiLstmOptions): BiLstmWeights {
  checkOptions(schema, options);
  if (!weights) return options.modelFile ? readModelFile(options.modelFile) : pretrainedWeights();
  if (options.modelFile) throw optionError(['weights'], 'cannot stand beside modelFile');
  if (weights.values?.length === layoutFor(weights.sides?.length).length) return weights;
  throw optionError(['weights'], 'must come from train, readModelFile or decodeModelFile');
}

/** It learns nothing that a replay of the history would not give again, so it saves only a checkpoint. */
class BiLstmModel implements Model {
  private encoder: Encoder | undefined;
  /** For each quantile asked for, where it falls among the network's own, as a fractional index. */
  private readonly positions: number[];

  constructor(
    private readonly spec: ModelSpec,
    private readonly network: Network,
    private readonly sides: readonly string[],
    private readonly shared: SharedTracker,
    private readonly checkpoint: Checkpoint,
  ) {
    this.positions = spec.quantiles.map(positionOf);
  }

  learn(history: History): Iterable<void> {
    if (history.first > history.last) return [];
    if (!this.encoder) {
      this.encoder = new Encoder(this.spec, this.shared.restart(history), this.sides);
      if (this.checkpoint.restore(this.encoder, history)) this.encoder.tracker.resume(history);
    }
    return catchUp(this.encoder, history);
  }

  hasLittleToLearn(history: History): boolean {
    return this.checkpoint.isNear(history);
  }

  save(): SavedCheckpoint | undefined {
    return this.checkpoint.save(this.encoder);
  }

  forecast(history: History): Forecast | WarmingUp {
    const { encoder, network, positions } = this;
    if (!encoder || encoder.tracker.recent.count < FEWEST_VALUES) return { warmingUp: 'it needs five values' };
    const { horizons, recent } = encoder.tracker;
    const { scale } = encoder;
    const { heap, outputs } = network;
    // Demand that has never been anything but zero gives the network nothing to measure by.
    if (!(scale > 1e-20)) return { values: horizons.map(() => positions.map(() => 0)) };

    encoder.encode(history, heap, network.inputs);
    network.run(horizons.length);
    const values = horizons.map((_, h) => {
      const roots = positions.map((position) => {
        const index = Math.min(Math.floor(position), QUANTILES.length - 2);
        const at = outputs + h * QUANTILES.length + index;
        return recent.base + scale * (heap[at]! + (position - index) * (heap[at + 1]! - heap[at]!));
      });
      return toDemands(
        trustEarlierDays(roots, encoder.tracker, encoder.tracker.describe(history, h), this.spec.stepMs),
      );
    });
    return { values };
  }
}

/** Quantiles are interpolated, and beyond the last extrapolated, as if the distribution were normal between them. */
function positionOf(quantile: number): number {
  const next = QUANTILES.findIndex((known) => known > quantile);
  const index = next === -1 ? QUANTILES.length - 2 : Math.max(0, next - 1);
  const [from, to] = [normalQuantile(QUANTILES[index]!), normalQuantile(QUANTILES[index + 1]!)];
  return index + (normalQuantile(quantile) - from) / (to - from);
}
