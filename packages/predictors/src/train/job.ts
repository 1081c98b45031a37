import type { Trace } from '@prescale/core/simulate';
import type { BiLstmWeights } from '../bi-lstm/shape.js';
import type { TrainProgress, TrainResult } from './train-options.js';

/** The options, checked and complete, as the training process gets them. */
export interface Job {
  readonly trace: Required<Trace>;
  readonly timezone: string;
  readonly weights: BiLstmWeights;
  readonly batches: number;
  readonly seed: number;
}

/** What the training process sends back. */
export type Report =
  | { readonly type: 'progress'; readonly progress: TrainProgress }
  | { readonly type: 'done'; readonly result: TrainResult }
  | { readonly type: 'failed'; readonly code: 'missing-dependency' | 'unexpected'; readonly message: string };
