import { demandsProperties, loopSchema, type Schema, sizingSchema, spill } from '@prescale/core';
import type { DemandOptions, LoopSettings, OptionPath, SizingOptions } from '@prescale/core';
import { BACKENDS, type Plugin, SOURCES } from './plugins.js';

/** One factory's name, with its options: `{ hpa: { namespace, name } }`. */
export type Choice = Readonly<Record<string, Readonly<Record<string, unknown>>>>;

export interface DemandConfig extends Omit<DemandOptions, 'source' | 'sides'> {
  source: Choice;
  sides?: Record<string, Choice>;
}

/** The options of `createAutoscaler`, with a name where it takes a plugin. */
export interface WorkloadConfig
  extends SizingOptions, Omit<LoopSettings, 'clock' | 'store'>, Partial<Omit<DemandConfig, 'source'>> {
  name: string;
  maxReplicas: number;
  demand?: Choice;
  demands?: Record<string, DemandConfig>;
  backend: Choice;
  predictor?: string | Choice;
}

export interface Config {
  workloads: WorkloadConfig[];
}

/** The schema of a `Choice` between factories, given the name and schema of each. */
export function choiceOf(schemas: readonly (readonly [string, Schema])[]): Schema {
  const properties = Object.fromEntries(schemas);
  return { type: 'object', properties, additionalProperties: false, minProperties: 1, maxProperties: 1 };
}

function pluginOf(plugins: Readonly<Record<string, Plugin<unknown>>>): Schema {
  return choiceOf(Object.entries(plugins).map(([name, { create }]) => [name, create.schema]));
}

const single = pluginOf(BACKENDS);
const spillOverSingles: Schema = {
  ...spill.schema,
  properties: { ...spill.schema.properties, backends: { ...spill.schema.properties.backends, items: single } },
};

/** The backends that a workload's `backend` stands for, each with its path: itself, or those of a `spill`. */
export function backendsIn(backend: Choice): { choice: Choice; path: OptionPath }[] {
  if (!backend.spill) return [{ choice: backend, path: ['backend'] }];
  return (backend.spill.backends as Choice[]).map((choice, i) => ({
    choice,
    path: ['backend', 'spill', 'backends', i],
  }));
}

const workload: Schema = {
  type: 'object',
  additionalProperties: false,
  required: ['name', 'backend', 'maxReplicas'],
  properties: {
    ...loopSchema.properties,
    ...demandsProperties(pluginOf(SOURCES)),
    backend: { ...single, properties: { ...single.properties, spill: spillOverSingles } },
    // It has two forms, which `createPredictor` checks.
    predictor: { default: 'auto', description: 'What forecasts the demand: a name, or a name with options' },
    ...sizingSchema.properties,
  },
};

/** The JSON Schema of a configuration file, composed of the factories' own. */
export const configSchema: Schema = {
  type: 'object',
  additionalProperties: false,
  required: ['workloads'],
  properties: { workloads: { type: 'array', minItems: 1, items: workload } },
};
