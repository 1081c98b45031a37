import type { Backend } from '../../contracts/backend.js';
import type { Packer } from '../../contracts/packer.js';
import type { Stage } from '../../frame/frame.js';
import { loopSchema, type LoopSettings } from '../../loop/loop-options.js';
import { requireStages } from '../../loop/require-stages.js';
import { checkOptions, optionError } from '../../options/check-options.js';
import { requireBackend, requireMethods } from '../../options/require-methods.js';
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
  /** The fewest nodes. Default 0. */
  minNodes?: number;
  /** The most nodes, whatever the workloads plan. */
  maxNodes: number;
  /** Stages of your own, to rewrite the plan, which is in nodes, or add limits. Default: none. */
  stages?: readonly Stage[];
}

const { minReplicas, maxReplicas, scaleUpPerMinute, burstScaleUpPerMinute, releaseAfter } = sizingSchema.properties;

/** The JSON Schema of `PoolOptions`. */
export const poolSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['name', 'backend', 'packer', 'maxNodes'],
  properties: {
    ...loopSchema.properties,
    name: { ...loopSchema.properties.name, description: 'The name of the pool' },
    backend: { description: 'a backend, which scales the nodes' },
    packer: { description: 'a packer, which turns replicas into nodes' },
    lead: {
      ...leadSchema,
      description: 'The time from ordering a node until a pod can start on it, or auto to measure that. Default 10m',
    },
    minNodes: { ...minReplicas, default: 0, description: 'The fewest nodes. Default 0' },
    maxNodes: { ...maxReplicas, description: 'The most nodes, whatever the workloads plan' },
    scaleUpPerMinute: {
      ...scaleUpPerMinute,
      description: 'The most nodes added in a minute. May be a fraction. Default 20',
    },
    burstScaleUpPerMinute: {
      ...burstScaleUpPerMinute,
      description: 'The most nodes added in a minute during a burst. Default: three times scaleUpPerMinute',
    },
    releaseAfter: {
      ...releaseAfter,
      description: 'How long a node must be unneeded before it goes. Default: a third of the lead, and at least 5m',
    },
    stages: { type: 'array', description: 'Stages that rewrite the plan, in nodes, or add limits. Default: none' },
  },
} as const satisfies Schema;

export function checkPoolOptions(options: PoolOptions): void {
  checkOptions(poolSchema, options);
  const { backend, packer, minNodes = 0, maxNodes, stages = [] } = options;
  requireBackend(backend);
  requireMethods(['packer'], packer, 'a packer', ['survey']);
  requireStages('stages', stages);
  if (maxNodes < minNodes) throw optionError(['maxNodes'], `must be at least minNodes (${minNodes}), not ${maxNodes}`);
}
