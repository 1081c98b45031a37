import { gpusPerReplicaSchema, MOST_REPLICAS, type Schema } from '../../options/schema.js';

/** The most GPUs that some workloads may have together. */
export interface BudgetOptions {
  /** What its workloads call it. */
  name: string;
  /** The most GPUs. May be a fraction. */
  gpus: number;
}

/** A workload's place in a budget. */
export interface BudgetTerms {
  /** The name of the budget that its replicas count against. Default: none. */
  budget?: string;
  /** When the budget is short, a higher one is served first, and takes GPUs from lower ones. Default 0. */
  priority?: number;
  /** The GPUs that one replica counts for. May be a fraction, for a shared card. Default 1. */
  gpusPerReplica?: number;
}

/** The JSON Schema of `BudgetOptions`. */
export const budgetSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['name', 'gpus'],
  properties: {
    name: { type: 'string', minLength: 1, description: 'The name of the budget' },
    gpus: {
      type: 'number',
      minimum: 0,
      maximum: MOST_REPLICAS,
      description: 'The most GPUs of its workloads together',
    },
  },
} as const satisfies Schema;

export const termsProperties = {
  budget: { type: 'string', description: 'The name of the budget that its replicas count against. Default: none' },
  priority: {
    type: 'integer',
    default: 0,
    description: 'When the budget is short, a higher one is served first. Default 0',
  },
  gpusPerReplica: gpusPerReplicaSchema,
} as const satisfies Record<string, Schema>;
