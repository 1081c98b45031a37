import { gpusPerReplicaSchema, MOST_REPLICAS, type Schema } from '../../options/schema.js';

/**
 * The most GPUs that some workloads may have together.
 *
 * Minimums that add up to more are refused. A workload that has never been read is reckoned at an equal part, and at a
 * start the others wait up to five seconds for it.
 *
 * Workloads of one priority on one demand (the same source, or sources with one `id`) are cut in proportion. Under 16
 * GPUs, two that want 6 and 18 get 4 and 12, where on two demands they get 6 and 10. One with several `demands` is not
 * paired. A split within a replica of the exact one stays, unless a move would serve about a tenth more.
 *
 * Unused GPUs go to the others after five minutes of failed writes, stock-out or quota; after two leads of being
 * unschedulable; or after two leads, and at least an hour, of not becoming ready. The workload keeps what serves, and
 * one more replica to go on trying. When that comes its claim is back, and after a second stall it returns by one, two,
 * four and so on.
 */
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
  /** The GPUs that one replica counts for. May be a fraction, for a shared card. Default: what its pods ask for, or 1. */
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
