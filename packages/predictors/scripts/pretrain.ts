// Retrains the weights that ship. For a trial: npm run pretrain -- --series 20 --batches 40 --out trial.ts
import { accessSync, constants, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { packHalves } from '../src/bi-lstm/half-floats.js';
import { pretrain, RECIPE, type Round } from '../src/pretrain/pretrain.js';
import { loadTensorFlow } from '../src/train/tensorflow.js';

const SHIPPED = 'packages/predictors/src/bi-lstm/pretrained.generated.ts';
const TRIAL_FLAGS = ['series', 'batches'] as const;

function readFlags(): { rounds: Round[]; out: string } {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ options: { out: text, series: text, batches: text } });
  const changes: Partial<Round> = {};
  for (const flag of TRIAL_FLAGS) {
    if (values[flag] === undefined) continue;
    if (!/^[1-9]\d*$/.test(values[flag])) throw new Error(`--${flag} must be a whole number above 0`);
    if (values.out === undefined) throw new Error(`--${flag} needs --out, as the shipped weights follow RECIPE`);
    changes[flag] = Number(values[flag]);
  }
  const out = resolve(values.out ?? SHIPPED);
  accessSync(dirname(out), constants.W_OK);
  return { rounds: RECIPE.map((round) => ({ ...round, ...changes })), out };
}

try {
  const { rounds, out } = readFlags();
  const { tf, backend } = await loadTensorFlow('native').catch(() => loadTensorFlow('wasm'));
  console.error(`On the ${backend.gpu ? 'GPU' : 'CPU'}, with the ${backend.name} backend`);
  let weights: Float32Array | undefined;
  for (const [i, round] of rounds.entries()) {
    weights = pretrain(tf, round, weights, (batch, loss) => {
      console.error(`round ${i + 1}, batch ${batch} of ${round.batches}: held-out loss ${loss.toFixed(4)}`);
    });
  }
  const header = '// Made by `npm run pretrain`, from generated series only.';
  writeFileSync(out, `${header}\nexport const PRETRAINED_HALVES: string =\n  '${packHalves(weights!)}';\n`);
  console.error(`Wrote ${out}`);
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  process.exitCode = 1;
}
