import { unpackHalves } from './half-floats.js';
import { PRETRAINED_HALVES } from './pretrained.generated.js';
import type { BiLstmWeights } from './shape.js';

let unpacked: BiLstmWeights | undefined;

/**
 * The weights that ship in the package, trained on generated series only.
 *
 * In a checkout, `npm run pretrain` makes them again from a seed, and `npm run pretrain -- --series 20 --batches 40
 * --out trial.ts` is a short trial. The recipe has a long round on all kinds of demand, and a short one on sharp
 * changes. It takes about 4 GB, and hours without the native binding. Backends round differently, so two give different
 * weights from one seed.
 */
export function pretrainedWeights(): BiLstmWeights {
  return (unpacked ??= { sides: [], values: unpackHalves(PRETRAINED_HALVES) });
}
