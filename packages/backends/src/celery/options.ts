import { checkOptions, type Duration, durationSchema, optionError, type Schema, type SignalKind } from '@prescale/core';
import { textSchema } from '../shared/options.js';

/**
 * What a `celery` source reads. `concurrency` is `running` plus `backlog`.
 *
 * - `running` is the tasks being executed, with `acks_late` on or off. Its kind is `concurrency`.
 * - `backlog` is the tasks in the broker at any priority, and those that workers have prefetched or left behind, but
 *   not those that wait for an ETA.
 * - `arrivals` is the tasks sent a second, retries included: those started since the last tick, plus the growth in
 *   those not started. It is missing on the first tick, while a worker is silent, and for one tick after a purge or
 *   after a busy worker stops. Workers total their tasks by name, not by queue, so if they also serve other queues,
 *   list your tasks in `tasks`.
 *
 * All of them work with no workers, so a fleet can wake from zero.
 */
export type CeleryMeasure = 'concurrency' | 'running' | 'backlog' | 'arrivals';

export const KIND_OF: Readonly<Record<CeleryMeasure, SignalKind>> = {
  concurrency: 'concurrency',
  running: 'concurrency',
  backlog: 'backlog',
  arrivals: 'arrivals',
};

/** The options of `celery`. Give either `broker` or `brokerFile`. */
export interface CeleryOptions {
  /** Celery's `broker_url`: `redis://`, `rediss://`, `amqp://` or `amqps://`, with the database or virtual host. */
  broker?: string;
  /** A file that holds `broker`. It is read for every connection, as passwords rotate. */
  brokerFile?: string;
  /** A file of PEM certificates to trust. Default: the system's. */
  caFile?: string;
  /** A file that holds a PEM client certificate. Default: none is shown. */
  certFile?: string;
  /** A file that holds the key of `certFile`. */
  keyFile?: string;
  /** Redis: the transport option `priority_steps`. Default: `[0, 3, 6, 9]`. */
  prioritySteps?: readonly number[];
  /** Redis: the transport option `sep`. Default: the bytes 0x06 and 0x16. */
  separator?: string;
  /** Redis: the transport option `global_keyprefix`. Default: none. */
  keyPrefix?: string;
  /** Redis: the transport option `unacked_key`. Default: `unacked`. */
  unackedKey?: string;
  /** Celery's `control_exchange`. Default: `celery`. */
  controlExchange?: string;
  /** How long to wait for workers to answer. Default: `3s`. */
  replyTimeout?: Duration;
  /** How long a worker that left the broker with tasks may still be running them. Default: `30m`. */
  forgetAfter?: Duration;
  /** The queues whose tasks are counted. Default: `['celery']`. */
  queues?: readonly string[];
  /** What to read. Default: `concurrency`. */
  measure?: CeleryMeasure;
  /** For `arrivals`, if workers also serve other queues: the names of all tasks sent to `queues`. Default: any. */
  tasks?: readonly string[];
}

/** How to reach a broker and its workers, which several sources may have in common. */
export type BrokerOptions = Omit<CeleryOptions, 'queues' | 'measure' | 'tasks'>;

const DEFAULTS = {
  prioritySteps: [0, 3, 6, 9] as readonly number[],
  separator: '\x06\x16',
  keyPrefix: '',
  unackedKey: 'unacked',
  controlExchange: 'celery',
  // Three times what `celery inspect` allows, and spent only while a worker is silent.
  replyTimeout: '3s' as Duration,
  // As long as a long GPU task.
  forgetAfter: '30m' as Duration,
};
export const DEFAULT_QUEUES = ['celery'];
export const DEFAULT_MEASURE = 'concurrency';

export type BrokerSettings = BrokerOptions & typeof DEFAULTS;

const names = (description: string): Schema => ({
  type: 'array',
  minItems: 1,
  items: { type: 'string', minLength: 1 },
  description,
});

const brokerProperties: Record<keyof BrokerOptions, Schema> = {
  broker: { ...textSchema("Celery's broker_url, for Redis or RabbitMQ. Give it or brokerFile"), writeOnly: true },
  brokerFile: textSchema('A file that holds the broker URL, read for every connection'),
  caFile: textSchema("A file of PEM certificates to trust in place of the system's"),
  certFile: textSchema('A file that holds a PEM client certificate'),
  keyFile: textSchema('A file that holds the key of certFile'),
  prioritySteps: {
    type: 'array',
    minItems: 1,
    items: { type: 'integer', minimum: 0, maximum: 255 },
    default: DEFAULTS.prioritySteps,
    description: 'Redis: the transport option priority_steps',
  },
  separator: { ...textSchema('Redis: the transport option sep'), default: DEFAULTS.separator },
  keyPrefix: {
    type: 'string',
    default: DEFAULTS.keyPrefix,
    description: 'Redis: the transport option global_keyprefix',
  },
  unackedKey: { ...textSchema('Redis: the transport option unacked_key'), default: DEFAULTS.unackedKey },
  controlExchange: { ...textSchema("Celery's control_exchange"), default: DEFAULTS.controlExchange },
  replyTimeout: durationSchema('How long to wait for workers to answer', '100ms', '1m', DEFAULTS.replyTimeout),
  forgetAfter: durationSchema('How long a worker that left may still run its tasks', '1s', '7d', DEFAULTS.forgetAfter),
};

export const schema: Schema = {
  type: 'object',
  description: 'Reads demand and busy hosts from Celery',
  additionalProperties: false,
  properties: {
    ...brokerProperties,
    queues: { ...names('The queues whose tasks are counted'), default: DEFAULT_QUEUES },
    measure: {
      type: 'string',
      enum: Object.keys(KIND_OF),
      default: DEFAULT_MEASURE,
      description: 'What to read. concurrency is running plus backlog',
    },
    tasks: names('For arrivals, if workers also serve other queues: the names of the tasks sent to these'),
  },
};

export function checkCeleryOptions(options: CeleryOptions): void {
  checkOptions(schema, options);
  const { broker, brokerFile, certFile, keyFile, prioritySteps, tasks, measure } = options;
  if (broker && brokerFile) throw optionError(['brokerFile'], 'cannot be given together with broker');
  if (!broker && !brokerFile) throw optionError(['broker'], 'or brokerFile is required');
  if (brokerFile?.includes('://')) throw optionError(['brokerFile'], 'must be a path. A URL belongs in broker');
  if (!certFile !== !keyFile) throw optionError(['certFile'], 'and keyFile must be given together');
  if (prioritySteps?.includes(0) === false) throw optionError(['prioritySteps'], 'must include 0');
  if (tasks && measure !== 'arrivals') throw optionError(['tasks'], 'applies only to the measure arrivals');
}

/** The broker's options with their defaults, in a fixed order, so that equal settings are equal as JSON. */
export function settingsOf(options: BrokerOptions): BrokerSettings {
  const keys = Object.keys(brokerProperties) as (keyof BrokerOptions)[];
  const defaults: BrokerOptions = DEFAULTS;
  return { ...DEFAULTS, ...Object.fromEntries(keys.map((key) => [key, options[key] ?? defaults[key]])) };
}
