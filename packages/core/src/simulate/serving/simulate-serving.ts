import type { SignalKind } from '../../contracts/source.js';
import { checkOptions, optionError } from '../../options/check-options.js';
import { demandsProperties } from '../../options/demand-options.js';
import { durationSchema, type Schema } from '../../options/schema.js';
import { resolveSizing, sizingOf } from '../../options/sizing-options.js';
import { type Duration, parseDuration } from '../../time/duration.js';
import { driveAutoscaler, type RunOptions, type World } from '../drive.js';
import { fleetBackend, sideSources } from '../fleet.js';
import { simulationProperties } from '../simulate.js';
import { replicasAtStart } from './serving-capacity.js';
import { ServingRecorder } from './serving-recorder.js';
import type { ServingRun } from './serving-run.js';
import { servingSources } from './serving-sources.js';
import { type ServingSetup, type ServingTerms, termsProperties } from './setup.js';

/** A model server's workload, and the policy to try on it. `maxReplicas` may be left out. */
export interface SimulateServingOptions extends RunOptions, ServingTerms {
  /** The opening stretch that is decided but not scored. Default `0s`. */
  warmup?: Duration;
  /** How long a request waits in the queue before it gives up. Default `60s`. */
  patience?: Duration;
  /** What prescale is told that a replica serves. The objective then only judges. Default: it is learned. */
  capacityPerReplica?: number;
  /** What `capacityPerReplica` counts: requests a second, or those running and waiting. Default `arrivals`. */
  kind?: Extract<SignalKind, 'arrivals' | 'concurrency'>;
}

/** prescale's run in the world with latency. */
export interface ServingSimulation {
  /** The terms, for `replayServing` and `simulateServingHpa`. */
  readonly setup: ServingSetup;
  /** The policy's run. */
  readonly prescale: ServingRun;
}

const schema: Schema = {
  type: 'object',
  additionalProperties: false,
  required: ['trace', 'engine', 'objective'],
  properties: {
    ...simulationProperties,
    ...termsProperties,
    patience: durationSchema('How long a request waits before it gives up', '1ms', '6h'),
    capacityPerReplica: demandsProperties().capacityPerReplica!,
    kind: { enum: ['arrivals', 'concurrency'] },
  },
};

/**
 * Runs the live loop on model servers that batch, queue and fill a cache. The same input gives the same result.
 *
 * A replica takes requests in order while its batch and cache have room. When the cache overflows, the newest is put
 * out, and computes its context again later. One that the cache could never hold is turned away. One replica is
 * simulated for each speed, and gets an equal share of the requests. The limits of this model:
 *
 * - A large fleet's reports are noisier than real ones, and its replicas serve a little more than `servingCapacity`
 *   finds for one alone.
 * - The balancer knows nothing of load, speed or cached prefixes. There is no network or tokeniser.
 * - A cached prefix saves compute, and no room. Split serving has no cost for moving a cache, and each half is played
 *   alone.
 * - A request that gives up is not sent again, and one that has started never gives up. A replica turns away all beyond
 *   1,000 requests a second.
 */
export async function simulateServing(options: SimulateServingOptions): Promise<ServingSimulation> {
  checkOptions(schema, options);
  const { trace, engine, objective, releases, bounds, seed, twins, initialReplicas: given, ...rest } = options;
  const { warmup = '0s', patience = '60s', capacityPerReplica, kind = 'arrivals', ...run } = rest;
  if (kind !== 'arrivals' && capacityPerReplica === undefined)
    throw optionError(['kind'], 'needs capacityPerReplica beside it: a capacity is learned only for arrivals');
  const { leadMs, minReplicas, maxReplicas } = resolveSizing(sizingOf(run));

  const terms = { trace, engine, objective, releases, bounds, seed, twins };
  const initialReplicas = given ?? Math.min(maxReplicas, Math.max(minReplicas, replicasAtStart(terms)));
  const times = { leadMs, warmupMs: parseDuration(warmup), patienceMs: parseDuration(patience) };
  const setup = { ...terms, ...times, initialReplicas };
  const recorder = new ServingRecorder({ ...setup, twins: twins ?? kind === 'concurrency' }, initialReplicas);

  const demand = servingSources(trace, recorder.reports)[kind];
  const sizedBy = capacityPerReplica === undefined ? { objective } : { capacityPerReplica };
  const world: World = {
    trace,
    plugins: { demand, ...sizedBy, sides: sideSources(trace, kind), backend: fleetBackend(recorder.fleet) },
    before: () => void recorder.playStep(),
    after: () => recorder.record(),
  };
  await driveAutoscaler(world, run);
  return { setup, prescale: recorder.finish() };
}
