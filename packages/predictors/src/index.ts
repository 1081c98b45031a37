export { lastValue } from '@prescale/core';
export { auto, type AutoOptions } from './auto/auto.js';
export { biLstm, type BiLstmOptions } from './bi-lstm/bi-lstm.js';
export { decodeModelFile, encodeModelFile, readModelFile } from './bi-lstm/model-file.js';
export { pretrainedWeights } from './bi-lstm/pretrained.js';
export type { BiLstmWeights } from './bi-lstm/shape.js';
export { holtWinters } from './classic/holt-winters.js';
export { seasonalNaive, type SeasonalNaiveOptions } from './classic/seasonal-naive.js';
export { quantileRegression } from './regression/quantile-regression.js';
