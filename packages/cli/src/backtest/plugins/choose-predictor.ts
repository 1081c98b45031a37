import { resolve } from 'node:path';
import { isPrescaleError, type Predictor } from '@prescale/core';
import { asLiteral } from '../../config/references.js';
import { flagError } from '../../input-errors.js';
import { flagNameOf } from '../../plugins/catalogs.js';
import { type Catalog, type Choice, partsOf } from '../../plugins/choices.js';
import {
  createPredictor,
  type MadePredictor,
  modelFileOf,
  type PredictorChoice,
} from '../../plugins/create-predictor.js';
import type { FlagChoice } from './read-choice.js';

export interface ChosenPredictor extends MadePredictor {
  /** As `--predictor` writes it. */
  readonly name: string;
  /** As a configuration file writes it. */
  readonly written: PredictorChoice;
  readonly modelFile?: string;
}

/** Makes a predictor, with the file of `--model` in place of its own `modelFile`. */
export function choosePredictor(
  { written, filled, origin }: FlagChoice,
  model: string | undefined,
  catalog: Catalog<Predictor>,
): ChosenPredictor {
  const [[name], [, options]] = [partsOf(filled), partsOf(written)];
  const file = model === undefined ? undefined : modelFor(name, model, catalog);
  const choice = file ? withModel(filled, file) : filled;
  const modelFile = modelFileOf(choice);
  try {
    return {
      ...createPredictor(catalog, choice, ['--predictor'], origin),
      name: flagNameOf(name),
      written: file
        ? withModel({ [name]: options }, asLiteral(file))
        : Object.keys(options).length === 0
          ? name
          : written,
      modelFile: modelFile && resolve(origin.folder, modelFile),
    };
  } catch (error) {
    const isOfModel = file && isPrescaleError(error) && error.path?.at(-1) === 'modelFile';
    throw isOfModel ? flagError(error.message.replace(/^\S+/, '--model')) : error;
  }
}

function modelFor(name: string, model: string, catalog: Catalog<Predictor>): string {
  if (model === '') throw flagError('--model must name a file');
  const takers = Object.keys(catalog).filter((one) => catalog[one]!.create.schema.properties?.modelFile);
  if (takers.includes(name)) return resolve(model);
  throw flagError(`--model is for the predictors ${takers.map(flagNameOf).join(' and ')}, not ${flagNameOf(name)}`);
}

function withModel(choice: Choice, modelFile: string): Choice {
  const [name, options] = partsOf(choice);
  return { [name]: { ...options, modelFile } };
}
