// Retrains the weights that ship. For a trial: npm run pretrain -- --series 20 --batches 40 --out trial.ts
import { accessSync, constants, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { packHalves } from '../src/bi-lstm/half-floats.js';
import { pretrain, RECIPE } from '../src/pretrain/pretrain.js';
import { loadTensorFlow } from '../src/train/tensorflow.js';

const SHIPPED = 'packages/predictors/src/bi-lstm/pretrained.generated.ts';
const FRACTIONS = ['peakRate', 'weightDecay'];

const flagOf = (key: string): string => key.replace(/[A-Z]/g, '-$&').toLowerCase();

function readFlags(): { recipe: typeof RECIPE; out: string } {
  const names = ['out', ...Object.keys(RECIPE).map(flagOf)];
  const { values } = parseArgs({ options: Object.fromEntries(names.map((name) => [name, { type: 'string' }])) });
  const recipe = { ...RECIPE };
  for (const key of Object.keys(RECIPE) as (keyof typeof RECIPE)[]) {
    const given = values[flagOf(key)];
    if (given === undefined) continue;
    const [value, isWhole] = [Number(given), !FRACTIONS.includes(key)];
    if (!(isWhole ? Number.isInteger(value) && value > 0 : value >= 0)) {
      throw new Error(`--${flagOf(key)} must be ${isWhole ? 'a whole number above 0' : 'a number of 0 or more'}`);
    }
    if (values.out === undefined) throw new Error(`--${flagOf(key)} needs --out, as the shipped weights follow RECIPE`);
    recipe[key] = value;
  }
  const out = resolve(String(values.out ?? SHIPPED));
  accessSync(dirname(out), constants.W_OK);
  return { recipe, out };
}

try {
  const { recipe, out } = readFlags();
  const { tf, backend } = await loadTensorFlow('native').catch(() => loadTensorFlow('wasm'));
  console.error(`On the ${backend.gpu ? 'GPU' : 'CPU'}, with the ${backend.name} backend: ${JSON.stringify(recipe)}`);
  const weights = pretrain(tf, recipe, (batch, loss) => {
    console.error(`batch ${batch} of ${recipe.batches}: held-out loss ${loss.toFixed(4)}`);
  });
  const header = '// Made by `npm run pretrain`, from generated series only.';
  writeFileSync(out, `${header}\nexport const PRETRAINED_HALVES: string =\n  '${packHalves(weights)}';\n`);
  console.error(`Wrote ${out}`);
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  process.exitCode = 1;
}
