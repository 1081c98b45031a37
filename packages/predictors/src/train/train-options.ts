import type { Trace } from '@prescale/core/simulate';
import type { BiLstmWeights } from '../bi-lstm/shape.js';
import type { TensorFlowBackend } from './tensorflow.js';
import type { TrainValidation } from './validate.js';

/** What to learn from, and how. */
export interface TrainOptions {
  /** Two days or more, at the step that the model will forecast at. Only the newest 90 days are used. */
  trace: Trace;
  /** The IANA time zone that daily patterns follow. Default `UTC`. */
  timezone?: string;
  /** The weights to start from, and to beat. Default: the pretrained ones. */
  weights?: BiLstmWeights;
  /** Insists on one TensorFlow backend. Default: `native` where it works, and otherwise `wasm`. */
  backend?: TensorFlowBackend['name'];
  /** How many batches to learn from. The time taken is in proportion. Default 400. */
  batches?: number;
  /** On one backend, the same seed and input give the same weights. Default 1. */
  seed?: number;
  /** Ends the training process, and rejects with the code `aborted`. */
  signal?: AbortSignal;
  /** Called at the start, and after each batch. */
  onProgress?: (progress: TrainProgress) => void;
}

/** How far training has come. It starts again from 0 if the native backend fails on the way. */
export interface TrainProgress {
  /** What it is running on. */
  readonly backend: TensorFlowBackend;
  /** The batches done, from 0 to `batches`. */
  readonly batch: number;
  /** The batches in all. */
  readonly batches: number;
}

/** What training made, and how that fared on the end of the trace. */
export interface TrainResult {
  /** Whether the new weights beat the old. */
  readonly improved: boolean;
  /** The new weights if they did, and otherwise the old. */
  readonly weights: BiLstmWeights;
  /** How the new weights fared against the old. */
  readonly validation: TrainValidation;
  /** What it ran on. */
  readonly backend: TensorFlowBackend;
}
