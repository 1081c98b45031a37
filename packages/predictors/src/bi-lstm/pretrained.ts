import { unpackHalves } from './half-floats.js';
import { PRETRAINED_HALVES } from './pretrained.generated.js';
import type { BiLstmWeights } from './shape.js';

let unpacked: BiLstmWeights | undefined;

/** The weights that ship in the package, trained on generated series only. */
export function pretrainedWeights(): BiLstmWeights {
  return (unpacked ??= { sides: [], values: unpackHalves(PRETRAINED_HALVES) });
}
