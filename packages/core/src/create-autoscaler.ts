import type { Stage } from './frame/frame.js';
import { createLoop, type Loop } from './loop/create-loop.js';
import { loopSchema, type LoopSettings } from './loop/loop-options.js';
import { checkOptions, optionError } from './options/check-options.js';
import { demandsProperties } from './options/demand-options.js';
import type { Schema } from './options/schema.js';
import { sizingSchema, type SizingOptions } from './options/sizing-options.js';
import { actuate } from './stages/actuate.js';
import { detectBursts } from './stages/detect-bursts.js';
import { graduate } from './stages/graduate.js';
import { observe, type ObserveOptions } from './stages/observe.js';
import { predict, type PredictOptions } from './stages/predict.js';
import { size } from './stages/size.js';

/** How a workload is scaled. The live loop and the simulator take the same one. */
export interface Policy extends SizingOptions {
  /** Stages of your own, which run between `size` and `graduate`, to rewrite the plan or add limits. */
  stages?: readonly Stage[];
}

/** What to read, what to scale, the policy, and how to run. */
export interface AutoscalerOptions extends ObserveOptions, PredictOptions, Policy, LoopSettings {
  maxReplicas: number;
}

const plugin: Schema = { description: 'a plugin, made by its factory' };

const schema = {
  type: 'object',
  additionalProperties: false,
  required: ['backend', 'maxReplicas'],
  properties: {
    ...demandsProperties(),
    backend: plugin,
    predictor: plugin,
    ...sizingSchema.properties,
    ...loopSchema.properties,
    stages: { type: 'array' },
    clock: plugin,
    store: plugin,
  },
} as const satisfies Schema;

/** Makes a loop with the default pipeline: observe, predict, detect bursts, size, your stages, graduate, actuate. */
export function createAutoscaler(options: AutoscalerOptions): Loop {
  checkOptions(schema, options);
  const { name, interval, timeout, mode, clock, store, backend, predictor, stages = [], ...rest } = options;
  const { demand, demands, capacityPerReplica, drainTime, sides, ...sizing } = rest;
  const stray = stages.findIndex((one) => typeof one !== 'function');
  if (stray >= 0) throw optionError(['stages', stray], 'must be an RxJS operator, such as stage() makes');
  const pipeline = [
    observe({ demand, demands, capacityPerReplica, drainTime, sides, backend }),
    predict({ predictor, ...sizing }),
    detectBursts(),
    size(sizing),
    ...stages,
    graduate(sizing),
    actuate({ backend }),
  ];
  requireWayBackFromZero(options);
  return createLoop({ pipeline, name, interval, timeout, mode, clock, store });
}
createAutoscaler.schema = schema;

function requireWayBackFromZero({ minReplicas, demand, demands = {} }: AutoscalerOptions): void {
  const sources = demand ? [demand] : Object.values(demands).map(({ source }) => source);
  if (minReplicas !== 0 || sources.some(({ kind }) => kind !== 'utilization')) return;
  throw optionError(
    ['minReplicas'],
    'must be 1 or more when every demand is a utilisation, as nothing could wake the workload from zero. ' +
      'Add a demand that is measured outside the replicas, at a gateway or a queue',
  );
}
