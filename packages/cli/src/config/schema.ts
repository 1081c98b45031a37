import { type ServeKedaOptions, serveKeda } from '@prescale/backends/keda';
import {
  type DemandOptions,
  type LoopSettings,
  type Mode,
  MODES,
  type Schema,
  type SizingOptions,
} from '@prescale/core';
import type { BudgetOptions, PoolOptions } from '@prescale/core/controller';
import {
  demandsProperties,
  leadSchema,
  loopSchema,
  sizingSchema,
  budgetSchema,
  linkProperties,
  poolSchema,
} from '@prescale/core/internal';
import { OWNERSHIPS, PACKERS } from '../plugins/built-in.js';
import type { Catalogs } from '../plugins/catalogs.js';
import { type Choice, schemaOf } from '../plugins/choices.js';
import { type PredictorChoice, predictorSchemaOf } from '../plugins/create-predictor.js';
import { type Address, addressSchema } from './address.js';
import { type DiscoveryConfig, discoverySchemaOf } from './discovery-schema.js';

interface DemandConfig extends Omit<DemandOptions, 'source' | 'servers' | 'sides'> {
  source: Choice;
  servers?: Choice;
  sides?: Record<string, Choice>;
}

/** A workload's options, with a name where it takes a plugin. */
export interface WorkloadConfig
  extends SizingOptions, Omit<LoopSettings, 'clock' | 'store' | 'owns'>, Partial<Omit<DemandConfig, 'source'>> {
  name: string;
  maxReplicas: number;
  demand?: Choice;
  demands?: Record<string, DemandConfig>;
  backend: Choice;
  predictor?: PredictorChoice;
  stages?: Choice[];
  pool?: string;
  budget?: string;
  gpusPerReplica?: number;
}

/** The same for a pool. */
export interface PoolConfig extends Omit<PoolOptions, 'backend' | 'packer' | 'stages'> {
  backend: Choice;
  packer?: Choice;
  stages?: Choice[];
}

export type KedaConfig = Omit<ServeKedaOptions, 'controller' | 'clock'>;

export interface Config {
  plugins?: string[];
  workloads: WorkloadConfig[];
  discovery?: DiscoveryConfig;
  pools?: PoolConfig[];
  budgets?: BudgetOptions[];
  mode?: Mode;
  store?: Choice;
  ownership?: Choice;
  server?: Partial<Address>;
  keda?: KedaConfig;
}

/** It is checked before the rest, which depends on it. */
export const pluginsSchema: Schema = {
  type: 'array',
  items: { type: 'string', minLength: 1 },
  description: 'Modules that add backends, sources, predictors, stages or stores: packages, or paths from this file',
};

export const kedaSchema: Schema = serveKeda.schema;

/** The JSON Schema of a configuration file that has these plugins, composed of the factories' own. */
export function configSchemaOf(catalogs: Catalogs): Schema {
  const backend = schemaOf(catalogs.backends);
  const stages: Schema = {
    type: 'array',
    items: schemaOf(catalogs.stages),
    description: 'Stages that run on the plan',
  };

  const workload: Schema = {
    type: 'object',
    additionalProperties: false,
    required: ['name', 'backend', 'maxReplicas'],
    properties: {
      ...loopSchema.properties,
      ...demandsProperties(schemaOf(catalogs.sources)),
      backend,
      predictor: predictorSchemaOf(catalogs.predictors),
      ...sizingSchema.properties,
      lead: leadSchema,
      stages,
      ...linkProperties,
    },
  };

  const pool: Schema = {
    ...poolSchema,
    required: poolSchema.required.filter((key) => key !== 'packer'),
    properties: { ...poolSchema.properties, backend, packer: schemaOf(PACKERS), stages },
  };

  return {
    type: 'object',
    additionalProperties: false,
    properties: {
      workloads: { type: 'array', items: workload, description: 'What to scale. Required, unless there is discovery' },
      discovery: discoverySchemaOf(catalogs),
      plugins: pluginsSchema,
      pools: { type: 'array', items: pool, description: 'The pools of nodes that workloads run on' },
      budgets: { type: 'array', items: budgetSchema, description: 'Limits on the GPUs of several workloads together' },
      mode: {
        enum: MODES,
        default: 'active',
        description: 'One switch for all. Of it and their own, the stricter wins',
      },
      store: {
        ...schemaOf(catalogs.stores),
        description: 'Where snapshots are kept. By default, in a folder beside this file',
      },
      ownership: { ...schemaOf(OWNERSHIPS), description: 'Divides the workloads between several copies' },
      server: addressSchema,
      keda: kedaSchema,
    },
  };
}
