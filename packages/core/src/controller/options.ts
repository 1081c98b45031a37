import type { Ownership } from '../contracts/ownership.js';
import { type AutoscalerOptions, autoscalerSchema } from '../create-autoscaler.js';
import { loopSchema, type LoopSettings } from '../loop/loop-options.js';
import { checkOptions, optionError } from '../options/check-options.js';
import { requireFunction, requireMethods } from '../options/require-methods.js';
import type { Schema } from '../options/schema.js';
import { type BudgetOptions, type BudgetTerms, termsProperties } from './budget/options.js';
import type { PoolOptions } from './pool/options.js';

/** The options of `createAutoscaler`, for one workload among others. */
export interface WorkloadOptions extends Omit<AutoscalerOptions, 'clock' | 'store' | 'owns'>, BudgetTerms {
  /** What events and the status call it, and the key of its snapshot. */
  name: string;
  /** The name of the pool whose nodes its replicas run on. Default: none. */
  pool?: string;
}

/** What a controller scales. */
export interface ControllerSpec {
  /** Each gets a loop, and needs a name of its own. */
  workloads: readonly WorkloadOptions[];
  /** The pools of nodes that workloads name in `pool`. Default: none. */
  pools?: readonly PoolOptions[];
  /** The budgets that workloads name in `budget`. Default: none. */
  budgets?: readonly BudgetOptions[];
}

/** What to scale, and what serves all of the loops. Each is saved every `10m`, unless it has its own `saveEvery`. */
export interface ControllerOptions extends ControllerSpec, Pick<LoopSettings, 'clock' | 'store'> {
  /**
   * For a leader election of your own: whether this copy may act now, as for a loop. One copy then has all the
   * workloads, and the others stand by. Not with `ownership`. Default: it may.
   */
  owns?: LoopSettings['owns'];
  /** Divides the workloads between several copies of the controller. Default: this one has them all. */
  ownership?: Ownership;
}

/** The JSON Schemas of the keys by which a workload joins a pool and a budget. */
export const linkProperties = {
  pool: { type: 'string', description: 'The name of the pool whose nodes its replicas run on. Default: none' },
  ...termsProperties,
} as const satisfies Record<string, Schema>;

const name = loopSchema.properties.name;
const named: Schema = { type: 'array', items: { type: 'object', required: ['name'], properties: { name } } };
const { required, properties } = autoscalerSchema;
const ofController = { clock: properties.clock, store: properties.store, owns: properties.owns };
const workload: Schema = {
  ...autoscalerSchema,
  required: ['name', ...required],
  properties: Object.fromEntries(
    Object.entries({ ...properties, ...linkProperties }).filter(([key]) => !(key in ofController)),
  ),
};
const specSchema: Schema = {
  type: 'object',
  additionalProperties: false,
  required: ['workloads'],
  properties: { workloads: { type: 'array', items: workload }, pools: named, budgets: named },
};

const controllerSchema: Schema = {
  ...specSchema,
  properties: { ...specSchema.properties, ...ofController, ownership: {} },
};

/** `checkSpec`, with what serves all of the loops. */
export function checkControllerOptions(options: ControllerOptions): void {
  checkOptions(controllerSchema, options);
  const { owns, ownership } = options;
  if (ownership) requireMethods(['ownership'], ownership, 'an ownership', ['run', 'owns']);
  if (owns !== undefined) requireFunction(['owns'], owns);
  if (owns && ownership) throw optionError(['owns'], 'cannot be used with ownership, as each says which copy may act');
  checkNames(options);
}

/** Checks the options' shape and the names by which they refer to each other. Each loop checks the rest. */
export function checkSpec(spec: ControllerSpec): void {
  checkOptions(specSchema, spec);
  checkNames(spec);
}

function checkNames({ workloads, pools = [], budgets = [] }: ControllerSpec): void {
  requireUniqueNames({ workloads, pools });
  requireUniqueNames({ budgets });
  for (const [i, options] of workloads.entries()) {
    requireListed(['workloads', i, 'pool'], options.pool, pools);
    requireListed(['workloads', i, 'budget'], options.budget, budgets);
    if (options.priority !== undefined && options.budget === undefined)
      throw optionError(['workloads', i, 'priority'], 'has no effect without a budget');
  }
}

type Named = readonly { readonly name: string }[];

function requireUniqueNames(lists: Readonly<Record<string, Named>>): void {
  const seen = new Set<string>();
  for (const [list, items] of Object.entries(lists)) {
    for (const [i, { name }] of items.entries()) {
      if (seen.has(name)) throw optionError([list, i, 'name'], `repeats ${name}, and each needs a name of its own`);
      seen.add(name);
    }
  }
}

function requireListed(path: readonly [string, number, string], name: string | undefined, items: Named): void {
  if (name === undefined || items.some((item) => item.name === name)) return;
  const choices = items.length > 0 ? `: ${items.map((item) => item.name).join(', ')}` : ', and there are none';
  throw optionError(path, `must name one of the ${path[2]}s${choices}`);
}
