export type { TrainOptions, TrainProgress, TrainResult } from './contract.js';
export type { TrainingBackend } from './tensorflow.js';
export { train } from './train.js';
export type { HorizonScore, RelativeScore, Validation } from './validate.js';
