import type { Stage } from './frame/frame.js';
import { NEEDS_VISIBLE_DEMAND, showsMisses } from './goal/round.js';
import { type Company, createLoopAmongOthers, type Loop } from './loop/create-loop.js';
import { loopSchema, type LoopSettings } from './loop/loop-options.js';
import { requireStages } from './loop/require-stages.js';
import { checkOptions, optionError } from './options/check-options.js';
import { demandsProperties } from './options/demand-options.js';
import { OBJECTIVE_GOAL } from './options/objective-options.js';
import { gpusPerReplicaSchema, type Schema } from './options/schema.js';
import { type SizingAt, sizingByFrame, sizingOf, sizingSchema, type SizingOptions } from './options/sizing-options.js';
import { actuate } from './stages/actuate.js';
import { detectBursts } from './stages/detect-bursts.js';
import { graduateWith } from './stages/graduate.js';
import { keepLedger } from './stages/keep-ledger.js';
import { learnCapacity, type LearnCapacityOptions } from './stages/learn-capacity.js';
import { leadSchema, learnLeadWith, statedLead } from './stages/learn-lead.js';
import { markIdlest } from './stages/mark-idlest.js';
import { observe, type ObserveOptions } from './stages/observe.js';
import { type PredictOptions, predictWith } from './stages/predict.js';
import { sizeWith } from './stages/size.js';
import type { Duration } from './time/duration.js';

/** How a workload is scaled. The live loop and the simulator take the same one. */
export interface Policy extends SizingOptions {
  /** Stages of your own, which run between `size` and `graduate`, to rewrite the plan or add limits. Default: none. */
  stages?: readonly Stage[];
}

/** What to read, what to scale, the policy, and how to run. */
export interface AutoscalerOptions extends ObserveOptions, PredictOptions, Policy, LoopSettings {
  /** From ordering a replica until it serves, or `auto` to use a high quantile of what is measured. Default `10m`. */
  lead?: Duration;
  /** The most replicas, whatever the demand. */
  maxReplicas: number;
  /** The GPUs that one replica counts for. May be a fraction. Default 1, and in a budget what its pods ask for. */
  gpusPerReplica?: number;
}

/** The JSON Schema of `AutoscalerOptions`. */
export const autoscalerSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['backend', 'maxReplicas'],
  properties: {
    ...demandsProperties(),
    backend: { description: 'a backend, made by its factory' },
    predictor: { description: 'What forecasts the demand. Default: the last value' },
    ...sizingSchema.properties,
    lead: leadSchema,
    gpusPerReplica: gpusPerReplicaSchema,
    ...loopSchema.properties,
    stages: { type: 'array', description: 'Stages that rewrite the plan or add limits. Default: none' },
    clock: { description: "Where time comes from. Default: the system's clock" },
    store: { description: 'Where snapshots are kept. Default: nowhere' },
    owns: { description: 'A function that says whether this copy may act now. Default: it may' },
  },
} as const satisfies Schema;

/**
 * Makes the loop that scales one workload: it reads the demand, forecasts it, and sets the count.
 *
 * The loop has the default pipeline: `observe`, `learnCapacity` with an objective, `learnLead`, `predict`,
 * `detectBursts`, `size`, your stages, `graduate`, `markIdlest` where the plugins allow it, and `actuate`. It also keeps
 * a `ledger`, which is in each frame. Nothing starts until `run` or `tick`.
 */
export function createAutoscaler(options: AutoscalerOptions): Loop {
  checkOptions(autoscalerSchema, options);
  return createLinkedAutoscaler(options, resolvePolicy(options), {});
}
createAutoscaler.schema = autoscalerSchema as Schema;

/** What a controller adds to a workload. */
export interface Links extends Company {
  /** Set for a pooled workload. It says how far the plan has to reach. */
  reach?: Stage;
  /** Stages that come after the user's. */
  lastStages?: readonly Stage[];
}

/** Once for a workload, so that all of its stages, its pool and its budget agree. */
export function resolvePolicy(options: AutoscalerOptions): SizingAt {
  const goal = options.goal ?? (objectivesOf(options).length > 0 ? OBJECTIVE_GOAL : undefined);
  return sizingByFrame({ ...sizingOf(options), goal, lead: statedLead(options.lead) });
}

/** What `learnCapacity` needs, for each demand that has an objective. */
function objectivesOf(options: AutoscalerOptions): LearnCapacityOptions[] {
  const { demand, demands, objective, servers, goal } = options;
  const tiers = options.backend?.tiers?.terms;
  return Object.entries(demands ?? { demand: { source: demand!, objective, servers } }).flatMap(([name, one]) =>
    one.objective ? { name, objective: one.objective, servers: one.servers ?? one.source, goal, tiers } : [],
  );
}

export function createLinkedAutoscaler(
  options: AutoscalerOptions,
  sizingAt: SizingAt,
  { reach, lastStages = [], ...company }: Links,
): Loop {
  const { name, interval, timeout, mode, clock, store, saveEvery, owns, backend, predictor, stages = [] } = options;
  const { demand, demands, capacityPerReplica, objective, servers, drainTime, sides, lead, events, timezone } = options;
  requireStages('stages', stages);
  const pipeline = [
    observe({ demand, demands, capacityPerReplica, objective, servers, drainTime, sides, backend, events, timezone }),
    ...objectivesOf(options).map(learnCapacity),
    learnLeadWith({ lead }, { pooled: reach !== undefined }),
    ...(reach ? [reach] : []),
    predictWith(sizingAt, predictor),
    detectBursts(),
    sizeWith(sizingAt),
    ...stages,
    ...lastStages,
    graduateWith(sizingAt),
    ...idlestFirst(options),
    actuate({ backend }),
    keepLedger({ gpusPerReplica: options.gpusPerReplica ?? 1, maxReplicas: options.maxReplicas, tiers: backend.tiers }),
  ];
  requireSuitableKinds(options);
  if (backend.tiers?.terms.some((tier) => tier.servers) && objectivesOf(options).length !== 1)
    throw optionError(
      ['backend'],
      'has tiers with servers, which are learned for one objective. Give the workload one',
    );
  return createLoopAmongOthers({ pipeline, name, interval, timeout, mode, clock, store, saveEvery, owns }, company);
}

/** The servers know their own load best, where the demand is measured in front of them. */
function idlestFirst({ backend, demand, servers, demands }: AutoscalerOptions): Stage[] {
  const others = Object.values(demands ?? {}).flatMap((one) => [one.servers, one.source]);
  const source = [servers, demand, ...others].find((one) => one?.readLoads !== undefined);
  return source && backend.markIdlest ? [markIdlest({ source, backend })] : [];
}

function requireSuitableKinds({ goal, minReplicas, demand, demands = {} }: AutoscalerOptions): void {
  const sources = demand ? [demand] : Object.values(demands).map(({ source }) => source);
  if (goal !== undefined && !sources.some(showsMisses)) throw optionError(['goal'], NEEDS_VISIBLE_DEMAND);
  if (minReplicas !== 0 || sources.some(({ kind }) => kind !== 'utilization')) return;
  throw optionError(
    ['minReplicas'],
    'must be 1 or more when every demand is a utilisation, as nothing could wake the workload from zero. ' +
      'Add a demand that is measured outside the replicas, at a gateway or a queue',
  );
}
