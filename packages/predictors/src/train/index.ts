export type { TrainOptions, TrainProgress, TrainResult } from './train-options.js';
export type { TensorFlowBackend } from './tensorflow.js';
export { train } from './train.js';
export type { HorizonScore, TrainValidation } from './validate.js';
