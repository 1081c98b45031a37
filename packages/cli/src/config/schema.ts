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

/**
 * A workload's keys are the options of `createAutoscaler`, with a name where that takes a plugin. Each plugin goes by
 * its factory's name, also within another: `mig: { …, busyHosts: { celery: { … } } }`. A predictor is a bare name, or a
 * name with its options, as in `{ auto: { modelFile: llama.json } }`.
 *
 * A workload needs a `name` of its own. It has either one `demand`, with `capacityPerReplica` or an `objective` beside
 * it, or several under `demands`. With an objective, a model server's preset as the `demand` is enough. Add `servers`
 * where the requests are counted in one place and the replicas report in another. Here the picker still sees requests
 * at zero replicas:
 *
 * ```yaml
 * workloads:
 *   - name: llama
 *     demand:
 *       prometheus: { url: 'http://prometheus:9090', preset: endpoint-picker, labels: { service: llama-epp } }
 *     servers:
 *       prometheus: { url: 'http://prometheus:9090', preset: vllm, labels: { model_name: llama } }
 *     objective: { firstToken: 2s, perToken: 50ms }
 *     backend:
 *       scale: { namespace: ml, kind: Deployment, name: llama }
 *     minReplicas: 0
 *     maxReplicas: 50
 * ```
 */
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

/** A pool of nodes that workloads run on. Its keys are the options of a controller's pool. */
export interface PoolConfig extends Omit<PoolOptions, 'backend' | 'packer' | 'stages'> {
  backend: Choice;
  packer?: Choice;
  stages?: Choice[];
}

export type KedaConfig = Omit<ServeKedaOptions, 'controller' | 'clock'>;

/**
 * `prescale run`, `check`, `release`, `export` and `backtest` read one YAML file.
 *
 * ```yaml
 * workloads:
 *   - name: llama
 *     demand:
 *       prometheus: { url: 'http://prometheus:9090', query: 'sum(rate(gateway_requests_total[2m]))' }
 *     capacityPerReplica: 4
 *     backend:
 *       hpa: { namespace: ml, name: llama }
 *     lead: 10m
 *     maxReplicas: 50
 *
 *   - name: embedder
 *     mode: shadow
 *     demands:
 *       requests:
 *         source:
 *           prometheus: { url: 'http://prometheus:9090', query: 'sum(rate(embed_requests_total[2m]))' }
 *         capacityPerReplica: 80
 *       queue:
 *         source:
 *           prometheus: { url: 'http://prometheus:9090', query: 'sum(embed_queue_length)', kind: backlog }
 *         capacityPerReplica: 80
 *         drainTime: 5m
 *     backend:
 *       scale: { namespace: ml, kind: Deployment, name: embedder }
 *     maxReplicas: 20
 * ```
 *
 * The whole file is checked before anything is contacted, and a message about its syntax never quotes it. Relative
 * paths, such as a `modelFile`, start from its folder, and each file that a built-in plugin reads must be readable at
 * the start. Anchors and `<<` work. The file is UTF-8, or UTF-16 with a byte-order mark. It may have 4 MB, nest 100
 * levels deep, and have 20,000 anchors and aliases.
 *
 * Under `run`, each workload stands alone. One with a fault keeps its last good settings, or at a start is left out,
 * and the others run. The log, and `config.refused` in `/status`, give the line. Every other command refuses the file,
 * and so does `run` if nothing is left to scale. `run` reloads the file when it changes, but a change to `discovery`,
 * `store`, `ownership`, `server` or `keda` needs a restart.
 *
 * The clients that only some users need are not installed with the command line: `google-auth-library` for Google's
 * default credentials, `@alicloud/credentials` for `ack`, AWS's clients for `asg`, and `ioredis` or `amqplib` for
 * `celery`. A missing one is named, with the command that installs it.
 */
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
      backend: { ...backend, description: 'What is scaled. No two workloads may name the same target' },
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
    properties: {
      ...poolSchema.properties,
      backend: { ...backend, description: 'What sets the number of nodes' },
      packer: { ...schemaOf(PACKERS), description: 'What counts the nodes that replicas need. Default: clusterPacker' },
      stages,
    },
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
        description: 'Where snapshots are kept. Default: a folder beside this file',
      },
      ownership: {
        ...schemaOf(OWNERSHIPS),
        description: 'Divides the workloads between several copies. Default: one has them all',
      },
      server: addressSchema,
      keda: kedaSchema,
    },
  };
}
