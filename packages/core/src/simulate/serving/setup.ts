import { LATENCY_KINDS, type LatencyKind } from '../../contracts/servers.js';
import { optionError } from '../../options/check-options.js';
import { type Objective, objectiveSchema } from '../../options/objective-options.js';
import { MOST_REPLICAS, type Schema } from '../../options/schema.js';
import { HOUR_MS } from '../../time/duration.js';
import { type Engine, engineSchema, type Release, releasesSchema } from './engine.js';
import { type ServingTrace, servingTraceSchema } from './serving-trace.js';

/** The bounds of each latency's histogram, in milliseconds. */
export type HistogramBounds = { readonly [Kind in LatencyKind]?: readonly number[] };

/** The requests, the servers, and what they owe. */
export interface ServingTerms {
  /** The requests to serve. Its step is the time between two decisions. */
  readonly trace: ServingTrace;
  /** What each replica is. */
  readonly engine: Engine;
  /** What each request is judged by. */
  readonly objective: Objective;
  /** Changes of the engine. Default: none. */
  readonly releases?: readonly Release[];
  /** What the reports' `within` is measured on. Default: the coarse bounds that model servers commonly export. */
  readonly bounds?: HistogramBounds;
  /** What is running when the trace begins. Default: what its first value fills to 70% of `servingCapacity`. */
  readonly initialReplicas?: number;
  /**
   * Simulates two replicas of opposite luck for each speed, in place of one. It takes twice as long, and the reports
   * are nearly as steady as a fleet's. Default: only for a scaler that may follow their noise, which is a function,
   * an HPA or a policy on `concurrency`.
   */
  readonly twins?: boolean;
  /** Decides the arrivals and the lengths. Default 1. */
  readonly seed?: number;
}

/** The terms on which every scaler is run in the world with latency. */
export interface ServingSetup extends ServingTerms {
  /** From ordering a replica until it serves, in milliseconds. */
  readonly leadMs: number;
  /** The opening stretch that is decided but not scored, in milliseconds. Default 0. */
  readonly warmupMs?: number;
  /** How long a request waits in the queue before it gives up, in milliseconds. Default 60,000. */
  readonly patienceMs?: number;
}

const bounds: Schema = { type: 'array', minItems: 1, items: { type: 'number', exclusiveMinimum: 0 } };

export const termsProperties: Record<string, Schema> = {
  trace: servingTraceSchema,
  engine: engineSchema,
  objective: objectiveSchema,
  releases: releasesSchema,
  bounds: {
    type: 'object',
    additionalProperties: false,
    properties: Object.fromEntries(LATENCY_KINDS.map((kind) => [kind, bounds])),
  },
  initialReplicas: { type: 'integer', minimum: 0, maximum: MOST_REPLICAS },
  twins: { type: 'boolean' },
  seed: { type: 'integer' },
};

export const setupSchema: Schema = {
  type: 'object',
  additionalProperties: false,
  required: ['trace', 'engine', 'objective', 'leadMs'],
  properties: {
    ...termsProperties,
    leadMs: { type: 'number', minimum: 0 },
    warmupMs: { type: 'number', minimum: 0 },
    patienceMs: { type: 'number', minimum: 1, maximum: 6 * HOUR_MS },
  },
};

/** The latencies that an engine has. */
export function latenciesOf({ role, streams = true }: Engine): readonly LatencyKind[] {
  if (!streams) return ['latency'];
  return LATENCY_KINDS.filter((kind) => kind !== (role && { prefill: 'perToken', decode: 'firstToken' }[role]));
}

export function requireMeasurable(engine: Engine, objective: Objective): void {
  const kinds = latenciesOf(engine);
  const absent = LATENCY_KINDS.find((kind) => objective[kind] && !kinds.includes(kind));
  if (!absent) return;
  const which = engine.streams === false ? 'does not stream' : `has the role ${engine.role}`;
  throw optionError(['objective', absent], `is not measured by an engine that ${which}. Use ${kinds.join(' or ')}`);
}
