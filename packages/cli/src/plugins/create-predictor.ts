import { resolve } from 'node:path';
import { checkOptions, isPrescaleError, optionError, type Predictor, type Schema } from '@prescale/core';
import { withinOption } from '@prescale/core/internal';
import { readModelFile } from '@prescale/predictors';
import { mapValues } from '../map-values.js';
import { lackedSides, PREDICTORS } from '../predictors.js';
import { type Choice, choiceOf } from './choices.js';
import type { WorkloadConfig } from '../config/schema.js';

const NO_OPTIONS: Schema = { type: 'object', additionalProperties: false };
const byName: Schema = { enum: Object.keys(PREDICTORS) };
const withOptions = choiceOf(mapValues(PREDICTORS, ({ schema = NO_OPTIONS }) => schema));

/** Both forms, for editors. `checkOptions` cannot look inside alternatives, so `createPredictor` picks one. */
export const PREDICTOR_FORMS = [byName, withOptions];

/** The path of a workload's model, as the file writes it. */
export function modelFileOf({ predictor }: WorkloadConfig): string | undefined {
  const { modelFile } = (typeof predictor === 'object' && Object.values(predictor ?? {})[0]) || {};
  return typeof modelFile === 'string' ? modelFile : undefined;
}

/** Makes a workload's predictor, from a bare name or a name with options. A relative path is taken from `folder`. */
export function createPredictor(config: WorkloadConfig, folder: string): { predictor: Predictor; warnings: string[] } {
  const { predictor: given = 'auto' } = config;
  withinOption(['predictor'], () => checkOptions(typeof given === 'object' ? withOptions : byName, given));
  const choice: Choice = typeof given === 'string' ? { [given]: {} } : given;
  const [name, { modelFile, ...options }] = Object.entries(choice)[0]!;
  if (typeof modelFile !== 'string') return { predictor: PREDICTORS[name]!(options), warnings: [] };

  const file = resolve(folder, modelFile);
  try {
    const weights = readModelFile(file);
    const demands = Object.entries(config.demands ?? {}).map(([key, { sides }]) => ({
      owner: `the demand ${key}`,
      sides,
    }));
    const owners = config.demands ? demands : [{ owner: 'the workload', sides: config.sides }];
    return {
      predictor: PREDICTORS[name]!({ ...options, weights }),
      warnings: owners.flatMap(({ owner, sides }) => lackedSides(file, weights.sides, sides, owner)),
    };
  } catch (error) {
    if (!isPrescaleError(error)) throw error;
    throw optionError(['predictor', name, 'modelFile'], `cannot be used: ${error.message}`);
  }
}
