import type { Backend } from '../../contracts/backend.js';
import type { Packer } from '../../contracts/packer.js';
import type { Stage } from '../../frame/frame.js';
import { loopSchema, type LoopSettings } from '../../loop/loop-options.js';
import { checkOptions, optionError } from '../../options/check-options.js';
import { requireMethods } from '../../options/require-methods.js';
import type { Schema } from '../../options/schema.js';
import { sizingSchema, type SizingOptions } from '../../options/sizing-options.js';
import { leadSchema } from '../../stages/learn-lead.js';
import type { Duration } from '../../time/duration.js';

/** A pool of nodes that workloads share. Its rates and its hold count nodes. */
export interface PoolOptions
  extends
    Pick<LoopSettings, 'interval' | 'timeout' | 'mode' | 'saveEvery'>,
    Pick<SizingOptions, 'scaleUpPerMinute' | 'burstScaleUpPerMinute' | 'releaseAfter'> {
  /** What its workloads call it. */
  name: string;
  /** Scales the nodes. The pool is its only writer. */
  backend: Backend;
  /** Turns replicas into nodes. */
  packer: Packer;
  /** From ordering a node until a pod can start on it, or `auto` to measure that. Default `10m`. */
  lead?: Duration;
  /** Default 0. */
  minNodes?: number;
  /** Never passed, whatever the workloads plan. */
  maxNodes: number;
  /** Stages of your own, to rewrite the plan, which is in nodes, or add limits. */
  stages?: readonly Stage[];
}

const { minReplicas, maxReplicas, scaleUpPerMinute, burstScaleUpPerMinute, releaseAfter } = sizingSchema.properties;
const plugin: Schema = { description: 'a plugin, made by its factory' };

/** The JSON Schema of `PoolOptions`. */
export const poolSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['name', 'backend', 'packer', 'maxNodes'],
  properties: {
    ...loopSchema.properties,
    name: { ...loopSchema.properties.name, description: 'The name of the pool' },
    backend: plugin,
    packer: plugin,
    lead: { ...leadSchema, description: 'From ordering a node until a pod can start on it, or auto to measure that' },
    minNodes: { ...minReplicas, default: 0, description: 'The fewest nodes' },
    maxNodes: { ...maxReplicas, description: 'The most nodes' },
    scaleUpPerMinute: { ...scaleUpPerMinute, description: 'The most nodes added in a minute' },
    burstScaleUpPerMinute: { ...burstScaleUpPerMinute, description: 'The most nodes added in a minute during a burst' },
    releaseAfter: { ...releaseAfter, description: 'How long a node must be unneeded before it goes' },
    stages: { type: 'array' },
  },
} as const satisfies Schema;

export function checkPoolOptions(options: PoolOptions): void {
  checkOptions(poolSchema, options);
  const { backend, packer, minNodes = 0, maxNodes } = options;
  requireMethods(['backend'], backend, 'a backend', ['observe', 'scaleTo']);
  requireMethods(['packer'], packer, 'a packer', ['survey']);
  if (maxNodes < minNodes) throw optionError(['maxNodes'], `must be at least minNodes (${minNodes}), not ${maxNodes}`);
}
