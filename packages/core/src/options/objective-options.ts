import { LATENCY_KINDS, type LatencyLimits } from '../contracts/servers.js';
import { type Duration, parseDuration } from '../time/duration.js';
import { durationSchema, type Schema } from './schema.js';

/** The latency that a request is owed. It misses if it passes any of the limits that are given, or gives up. */
export interface Objective {
  /** The longest time to the first token, any wait included. Default: no limit. */
  firstToken?: Duration;
  /** The longest that a request's tokens may take each, on average. Default: no limit. */
  perToken?: Duration;
  /** The longest time to the whole answer, for a server that does not stream. Default: no limit. */
  latency?: Duration;
}

/** The share of requests that may miss an objective, unless a `goal` is given. */
export const OBJECTIVE_GOAL = '1%';

export const objectiveSchema = {
  type: 'object',
  description: 'The latency that a request is owed, in place of capacityPerReplica, which is then learned',
  additionalProperties: false,
  minProperties: 1,
  properties: {
    firstToken: durationSchema('The longest time to the first token, any wait included', '1ms', '1h'),
    perToken: durationSchema("The longest that a request's tokens may take each, on average", '1ms', '1h'),
    latency: durationSchema('The longest time to the whole answer, for a server that does not stream', '1ms', '6h'),
  },
} as const satisfies Schema;

export function limitsOf(objective: Objective): LatencyLimits {
  return Object.fromEntries(
    LATENCY_KINDS.flatMap((kind) => (objective[kind] ? [[kind, parseDuration(objective[kind])]] : [])),
  );
}
