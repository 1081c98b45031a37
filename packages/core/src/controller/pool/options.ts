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

/**
 * A pool of nodes that workloads share. Its rates and its hold count nodes.
 *
 * Its name is unique among pools and workloads. It is a loop of its own, and reads its workloads' latest plans without
 * waiting for any. Each plan reaches past both leads, by one tick of each loop. For each time up to its lead, the pool
 * adds up the replicas that will then exist if the median forecasts come true, booting or serving. A calendar event or
 * a stage's floor counts in full. In its decision, each workload stands as a demand that is counted in replicas.
 *
 * A forecast may still rise before its pods are ordered, so the pool finds one margin for the total, as a goal does.
 * Workloads that surprise together get more. Late nodes may lose half of the strictest `goal`, on top of what the pods'
 * own margins lose. A workload without a goal counts as a tenth of what its `quantile` leaves out, which is 0.5% by
 * default.
 *
 * - Replicas that exist always count, also those that an HPA runs above the floor. They order nodes at once.
 * - A workload in mode `shadow` or `off` counts with what it runs, not with its plan.
 * - The pool does not shrink while a workload's demand is missing, its plan is three intervals old, or the nodes cannot
 *   be read.
 * - A workload's backend needs `replicaShape`. While that fails, its last shape stands.
 *
 * @example
 * createController({
 *   pools: [{ name: 'l4', backend: gke(nodePool), packer: clusterPacker(), lead: '20m', maxNodes: 40 }],
 *   workloads: [{ ...llama, pool: 'l4', lead: '3m' }],
 * });
 */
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
  const weighed = backend.tiers?.terms.find(({ serves = 1, servers }) => serves !== 1 || servers);
  if (weighed) {
    const why = 'a pool counts each node as one. Give each size of node a pool of its own';
    throw optionError(['backend'], `cannot have serves or servers, as its tier ${weighed.name} does: ${why}`);
  }
  requireMethods(['packer'], packer, 'a packer', ['survey']);
  requireStages('stages', stages);
  if (maxNodes < minNodes) throw optionError(['maxNodes'], `must be at least minNodes (${minNodes}), not ${maxNodes}`);
}
