import { encodeModelFile, pretrainedWeights } from '@prescale/predictors';
import { widen } from '../../predictors/src/train/widen.js';

/** The text of a model file that takes the side signal `cpu`. */
export const MODEL = encodeModelFile(widen(pretrainedWeights(), ['cpu']));

export const DAMAGED_MODEL = MODEL.replace('"cpu"', '"gpu"');
