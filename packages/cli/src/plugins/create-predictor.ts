import { resolve } from 'node:path';
import {
  checkOptions,
  isPrescaleError,
  optionError,
  type OptionPath,
  type Predictor,
  type Schema,
} from '@prescale/core';
import { withinOption } from '@prescale/core/internal';
import { readModelFile } from '@prescale/predictors';
import { lackedSides } from '../lacked-sides.js';
import { decodeText } from '../text/decode.js';
import { type Catalog, type Choice, createChoice, type Origin, partsOf, schemaOf } from './choices.js';

/** A bare name, or a name with options. */
export type PredictorChoice = string | Choice;

export interface MadePredictor {
  readonly predictor: Predictor;
  /** The warning if its model was trained on side signals that `owner`, such as "the trace", does not have. */
  readonly lackedSides: (sides: object | undefined, owner: string) => string[];
}

/** It has no type, as `checkOptions` cannot look inside alternatives: `createPredictor` checks the form that is given. */
export function predictorSchemaOf(catalog: Catalog<Predictor>): Schema {
  const description = 'What forecasts the demand: a name, or a name with options';
  return { default: 'auto', description, properties: schemaOf(catalog).properties };
}

export function asChoice(given: PredictorChoice = 'auto'): Choice {
  return typeof given === 'string' ? { [given]: {} } : given;
}

/** The path of a predictor's model, as it is written. The choice may not have been checked yet. */
export function modelFileOf(given: PredictorChoice | undefined): string | undefined {
  const { modelFile } = Object.values(asChoice(given) ?? {})[0] ?? {};
  return typeof modelFile === 'string' ? modelFile : undefined;
}

/** Checks the choice, which stands at `path`, and makes the predictor. */
export function createPredictor(
  catalog: Catalog<Predictor>,
  given: PredictorChoice | undefined,
  path: OptionPath,
  origin: Origin,
): MadePredictor {
  const choice = asChoice(given);
  withinOption(path, () => {
    if (typeof given !== 'object') checkOptions({ enum: Object.keys(catalog) }, given ?? 'auto');
    checkOptions(schemaOf(catalog), choice);
  });
  const [name, { modelFile, ...options }] = partsOf(choice);
  const { create, module } = catalog[name]!;
  if (module || typeof modelFile !== 'string') {
    return { predictor: createChoice(catalog, choice, path, origin), lackedSides: () => [] };
  }

  const file = resolve(origin.folder, modelFile);
  try {
    const weights = readModelFile(file, decodeText);
    return {
      predictor: create({ ...options, weights } as never),
      lackedSides: (sides, owner) => lackedSides(file, weights.sides, sides, owner),
    };
  } catch (error) {
    if (!isPrescaleError(error)) throw error;
    throw optionError([...path, name, 'modelFile'], `cannot be used: ${error.message}`);
  }
}
