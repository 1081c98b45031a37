import type { LatencyLimits } from '../../contracts/servers.js';
import { checkOptions } from '../../options/check-options.js';
import { limitsOf, type Objective, objectiveSchema } from '../../options/objective-options.js';
import type { Schema } from '../../options/schema.js';
import { roundUp } from '../../sizing/round-up.js';
import { MINUTE_MS, SECOND_MS } from '../../time/duration.js';
import { type Engine, engineAt, engineSchema } from './engine.js';
import { Misses } from './misses.js';
import { MOST_REPLICA_RATE } from './servers.js';
import { ServingPlayer } from './serving-player.js';
import { fillTrace, mixProperties, type RequestMix } from './serving-trace.js';
import { requireMeasurable, type ServingTerms } from './setup.js';

/** An engine, steady requests, and what they are owed. */
export interface ServingCapacityOptions extends RequestMix {
  /** What each replica is. */
  readonly engine: Engine;
  /** What each request is judged by. */
  readonly objective: Objective;
  /** The mean length of a prompt, in tokens. */
  readonly inputTokens: number;
  /** The mean length of an answer, in tokens. */
  readonly outputTokens: number;
  /** The mean number of a prompt's tokens that are cached. Default 0. */
  readonly cachedTokens?: number;
  /** The share of requests that may miss, from 0 to 1. Default 0.01. */
  readonly missed?: number;
}

const schema: Schema = {
  type: 'object',
  additionalProperties: false,
  required: ['engine', 'objective', 'inputTokens', 'outputTokens'],
  properties: {
    ...mixProperties,
    engine: engineSchema,
    objective: objectiveSchema,
    missed: { type: 'number', minimum: 0, maximum: 1 },
  },
};

const LEAST_RATE = 0.001;
const HALVINGS = 11;
const TRIAL = { requests: 10_000, leastMinutes: 10, mostMinutes: 2000 };
/** At a lower rate, a trial has fewer requests than it wants. */
const FEW_RATE = (TRIAL.requests * SECOND_MS) / (TRIAL.mostMinutes * MINUTE_MS);
const MISSED = 0.01;
const COMFORTABLE = 0.7;
/** Below this share of what a replica can answer, requests hardly meet, so a limit that is met there is met by chance. */
const IDLE = 0.03;

/**
 * The most requests a second that a replica serves within an objective, found by load tests in the world with latency.
 * It is 0 if too many miss at any rate.
 */
export function servingCapacity(options: ServingCapacityOptions): number {
  checkOptions(schema, options);
  const { engine, objective, missed = MISSED, ...mix } = options;
  requireMeasurable(engine, objective);
  const rate = highestRate(engine, mix, limitsOf(objective), missed);
  return rate > FEW_RATE || rate > IDLE * highestRate(engine, mix, {}, missed) ? rate : 0;
}

/** What is running when a trace begins, unless that is given. */
export function replicasAtStart(terms: ServingTerms): number {
  return replicasFor(fillTrace(terms.trace).rate[0]!, capacityAtStep(terms, limitsOf(terms.objective), 0));
}

/** Those that a rate fills to a comfortable level. */
export const replicasFor = (rate: number, capacity: number): number =>
  capacity > 0 ? roundUp(rate / (capacity * COMFORTABLE)) : 1;

/** For the requests and the engine of one step. Where only an idle replica meets the limits, it is what one can answer. */
export function capacityAtStep(terms: Omit<ServingTerms, 'objective'>, limits: LatencyLimits, step: number): number {
  const { trace, releases = [] } = terms;
  const { input, output, cached } = fillTrace(trace);
  const engine = engineAt(terms.engine, releases, trace.start + (step - 1) * trace.stepMs);
  const cachedTokens = Math.min(cached[step]!, input[step]!);
  const mix = { inputTokens: input[step]!, outputTokens: output[step]!, cachedTokens, spread: trace.spread };
  const [within, answered] = [highestRate(engine, mix, limits, MISSED), highestRate(engine, mix, {}, MISSED)];
  return within > IDLE * answered ? within : answered;
}

function highestRate(engine: Engine, mix: RequestMix, limits: LatencyLimits, allowed: number): number {
  let [met, failed] = [LEAST_RATE, MOST_REPLICA_RATE];
  for (let round = 0; round < HALVINGS; round++) {
    const rate = Math.sqrt(met * failed);
    if (shareMissedAt(rate, engine, mix, limits) <= allowed) met = rate;
    else failed = rate;
  }
  return met === LEAST_RATE ? 0 : met;
}

function shareMissedAt(rate: number, engine: Engine, mix: RequestMix, limits: LatencyLimits): number {
  const replicas = engine.speeds?.length ?? 1;
  const wanted = Math.ceil((TRIAL.requests * SECOND_MS) / (rate * MINUTE_MS));
  const minutes = Math.min(TRIAL.mostMinutes, Math.max(TRIAL.leastMinutes, wanted));
  const trace = { ...mix, start: 0, stepMs: MINUTE_MS, values: new Float64Array(minutes).fill(rate * replicas) };
  const misses = new Misses(minutes, limits);
  const player = new ServingPlayer({ trace, engine }, limits, misses);
  for (let minute = 0; minute < minutes; minute++) player.playStep(() => replicas);
  player.drain();
  const sum = (series: Float64Array): number => series.reduce((total, value) => total + value);
  return sum(misses.among(player.requests)) / sum(player.requests);
}
