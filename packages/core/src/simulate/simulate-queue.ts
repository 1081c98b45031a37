import { checkOptions, optionError } from '../options/check-options.js';
import type { DemandOptions } from '../options/demand-options.js';
import { durationSchema, type Schema } from '../options/schema.js';
import { resolveSizing, sizingOf } from '../options/sizing-options.js';
import { type Duration, parseDuration, SECOND_MS } from '../time/duration.js';
import { driveAutoscaler, type RunOptions } from './drive.js';
import { simulateQueueLength } from './queue-length.js';
import { type QueueSetup, QueueRecorder, type QueueRun } from './queue-run.js';
import { type QueueSources, queueWorld } from './queue-world.js';
import { createRandom } from './random.js';
import { type SimulateOptions, simulationProperties } from './simulate.js';
import { drawTasks } from './tasks.js';
import type { Trace } from './trace.js';
import type { WorkerRemoval } from './workers.js';

/** A queue's workload, and the policy to try on it. `maxReplicas` may be left out. */
export interface SimulateQueueOptions extends RunOptions, Pick<SimulateOptions, 'warmup'> {
  /** The rate at which tasks arrive, a second. The arrivals themselves are drawn at random. */
  trace: Trace;
  /** How long a task runs, on average. */
  taskTime: Duration;
  /** The standard deviation of that time, as a share of it. Default 0.3. */
  taskSpread?: number;
  /** The tasks that one worker runs at once. Default 1. */
  slots?: number;
  /** Which workers may go when the count falls. Default `idle`. */
  removal?: WorkerRemoval;
  /** Decides the arrivals and the durations. Default 1. */
  seed?: number;
  /** What the loop scales on, as its `demands`. Default: running plus waiting tasks, `slots` to a worker. */
  demands?: (sources: QueueSources) => Record<string, DemandOptions>;
}

/** prescale beside a queue-length autoscaler, on the same tasks. */
export interface QueueSimulation {
  /** The terms, for `tuneQueueLength` and `simulateQueueLength`. */
  readonly setup: QueueSetup;
  /** The policy's run. */
  readonly prescale: QueueRun;
  /** On running plus waiting tasks, with the same target and limits, and KEDA's default window of five minutes. */
  readonly queueLength: QueueRun;
}

const schema: Schema = {
  type: 'object',
  additionalProperties: false,
  required: ['trace', 'taskTime'],
  properties: {
    ...simulationProperties,
    taskTime: durationSchema('How long a task runs, on average', '1ms', '30d'),
    taskSpread: { type: 'number', minimum: 0, maximum: 10 },
    slots: { type: 'integer', minimum: 1, maximum: 10_000 },
    removal: { enum: ['idle', 'any'] },
    seed: { type: 'integer' },
    demands: {},
  },
};

const KEDA_WINDOW_MS = 300 * SECOND_MS;
/** Each task is kept in memory. */
const MOST_TASKS = 5_000_000;

/**
 * Runs the live loop on a model queue, where work waits and is never dropped. The queue starts empty, with
 * `minReplicas` workers. The same input gives the same result.
 *
 * Arrivals are Poisson, five million at most, and none in a gap. Durations are log-normal. A worker is billed from its
 * order, and takes tasks one lead later. The oldest task goes to the slot that has been free for longest. A task that
 * never started waits until the end, and a killed one until its last start.
 *
 * The `removal` of `idle` waits for an idle worker, and `any` removes the newest, whose tasks start again. A worker is
 * removed at once, so it cannot take a task between being found idle and going.
 *
 * @example
 * const { setup, prescale } = await simulateQueue({ trace, taskTime: '30m', predictor: auto(), minReplicas: 0 });
 * const peerWaitMs = shortestWaitFor(tuneQueueLength(setup), prescale.score.workerHours, 'meanMs');
 */
export async function simulateQueue(options: SimulateQueueOptions): Promise<QueueSimulation> {
  checkOptions(schema, options);
  const { trace, taskTime, taskSpread = 0.3, slots = 1, removal = 'idle', seed = 1, warmup = '0s', ...rest } = options;
  const { demands = onConcurrency(slots), ...run } = rest;
  const { leadMs, minReplicas, maxReplicas, targetUtilization } = resolveSizing(sizingOf(run));
  if (typeof demands !== 'function') throw optionError(['demands'], "must be a function of the queue's sources");
  requireRoomForTasks(trace);

  const tasks = drawTasks(trace, parseDuration(taskTime), taskSpread, createRandom(seed));
  const setup = { trace, tasks, leadMs, slots, removal, minReplicas, maxReplicas, warmupMs: parseDuration(warmup) };
  const recorder = new QueueRecorder(setup);
  await driveAutoscaler(queueWorld(recorder, demands), run);

  const peer = { target: slots * targetUtilization, countsRunning: true, windowMs: KEDA_WINDOW_MS };
  return { setup, prescale: recorder.finish(), queueLength: simulateQueueLength(setup, peer) };
}

function onConcurrency(slots: number): (sources: QueueSources) => Record<string, DemandOptions> {
  return ({ concurrency }) => ({ tasks: { source: concurrency, capacityPerReplica: slots } });
}

function requireRoomForTasks({ values, stepMs }: Trace): void {
  const expected = Array.from(values).reduce((sum, rate) => sum + (rate > 0 ? (rate * stepMs) / SECOND_MS : 0), 0);
  if (expected <= MOST_TASKS) return;
  const problem = `come to ${Math.round(expected)} tasks, and ${MOST_TASKS} is the most. Are they in tasks a second?`;
  throw optionError(['trace', 'values'], problem);
}
