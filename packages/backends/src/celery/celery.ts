import { type BusyHosts, type Context, type MetricSource, type Missing, PrescaleError } from '@prescale/core';
import { standingWarning } from '../shared/standing-warning.js';
import { parseAddress } from './address.js';
import { arrivalRate } from './arrivals.js';
import { countTasks, findBusyHosts, serves, whyPartial } from './counts.js';
import {
  type CeleryOptions,
  checkCeleryOptions,
  DEFAULT_MEASURE,
  DEFAULT_QUEUES,
  KIND_OF,
  schema,
  settingsOf,
} from './options.js';
import { strangersOn, type Survey } from './roster.js';
import { watch } from './watcher.js';

/** What `celery` returns: a source of demand, and of busy hosts for a backend. */
export interface CelerySource extends MetricSource, BusyHosts {}

/**
 * Reads demand and busy hosts from Celery, on Redis or RabbitMQ.
 *
 * An empty queue does not mean idle workers, so it also asks the workers, as `celery inspect` does. The broker says how
 * many are connected, and one that does not answer is taken to be busy.
 *
 * **Readings.** Each opens a connection and closes it, and reads the files afresh. The query string of the broker's URL
 * is ignored, and a server's certificate is always verified. Sources that differ only in `queues`, `measure` and
 * `tasks` share one reading a tick, and what is known of the workers. Busy hosts are always asked for anew.
 *
 * On Redis a reading looks into about 8 MiB of queued messages, for their ETAs, and 8 MiB of unacknowledged ones. So an
 * ETA task counts as backlog only behind 100 due tasks, or 8 MiB of messages. RabbitMQ's queues cannot be looked into.
 *
 * A reading that may leave work out is partial: it can raise the count, and never lowers it or is learned. That is so
 * if no worker has ever answered, if a queue is exclusive to another connection, or if more unacknowledged tasks were
 * left unread than the workers account for. If the broker shows no trace of any queue, and no worker, no host is
 * removed.
 *
 * **Workers.**
 *
 * - One that answers counts as its tasks. Its host is busy if it runs or has prefetched a task of any queue.
 * - One that is connected and silent counts as every slot in use, and what it had prefetched. Its host is busy.
 * - One that has never answered counts as the largest of its peers, and its host is busy. With no peer, it is one task
 *   in a partial reading if others wait, and else the reading is missing. RabbitMQ does not give its name, so there no
 *   host is removed until it answers.
 * - One that has left the broker, as in a warm shutdown or a broker's restart, counts as its last running tasks for 2
 *   minutes, or as full until `forgetAfter` if it was silent. Its host is busy until `forgetAfter`, or for 2 minutes if
 *   it was idle.
 *
 * **Killed workers.** RabbitMQ puts their tasks back in the queue. On Redis they stay in the hash `unacked` until a
 * live worker restores them, after Celery's `visibility_timeout` of an hour by default. So a task in that hash that no
 * worker says it has counts as backlog once it is due, and wakes a fleet from zero. The same goes for one that a
 * `rate_limit` holds back.
 *
 * @example
 * const workers = celery({ broker: 'redis://redis:6379/0', queues: ['render'] });
 * createAutoscaler({ demand: workers, backend: mig({ ...group, busyHosts: workers }), ...sizing });
 */
export function celery(options: CeleryOptions): CelerySource {
  checkCeleryOptions(options);
  const { measure = DEFAULT_MEASURE, tasks } = options;
  const queues = [...new Set(options.queues ?? DEFAULT_QUEUES)].sort();
  const settings = settingsOf(options);
  const where = options.broker ? parseAddress(options.broker.trim(), options).shown : options.brokerFile!;
  const watcher = watch(settings, queues);
  const warnSilent = standingWarning('celery-workers-silent');
  const warnUnknown = standingWarning('celery-queue-unknown');
  const warnUnread = standingWarning('celery-unacked-unread');
  let arrivals: { survey: Survey; rate: number | Missing } | undefined;

  const unknownQueues = (survey: Survey) =>
    queues.filter(
      (name) => !survey.queues.get(name)!.exists && !survey.answered.some((worker) => serves(worker, [name])),
    );
  const noTraceOf = (names: readonly string[]) =>
    `The Celery broker shows no trace of ${names.join(', ')}. Check queues, keyPrefix, and the database or virtual host`;

  function warnOf(survey: Survey, context: Context) {
    const isSilent = survey.members.some(({ status }) => status === 'silent') || strangersOn(survey, queues) > 0;
    const silence = `Some Celery workers did not answer within ${settings.replyTimeout}, and are taken to be busy`;
    warnSilent(isSilent ? silence : undefined, context);
    const unknown = unknownQueues(survey);
    warnUnknown(unknown.length > 0 ? noTraceOf(unknown) : undefined, context);
    const unread = `The tasks of killed workers are not counted. Allow HKEYS and HMGET on ${settings.keyPrefix}${settings.unackedKey}`;
    warnUnread(survey.fetched?.isForbidden ? unread : undefined, context);
  }

  function rateUpTo(survey: Survey): number | Missing {
    if (arrivals?.survey.time === survey.time) return arrivals.rate;
    const before = arrivals && arrivals.survey.time < survey.time ? arrivals.survey : undefined;
    const rate = before ? arrivalRate(before, survey, { queues, tasks }) : { missing: 'a rate takes two readings' };
    arrivals = { survey, rate };
    return rate;
  }

  function valueOf(survey: Survey): number | Missing {
    if (measure === 'arrivals') return rateUpTo(survey);
    const load = countTasks(survey, queues);
    if ('missing' in load) return load;
    return { running: load.running, backlog: load.waiting, concurrency: load.running + load.waiting }[measure];
  }

  return {
    kind: KIND_OF[measure],
    id: `celery ${where} ${measure} of ${queues.map((name) => settings.keyPrefix + name).join()}`,

    async read(context) {
      const survey = await watcher.ofTick(context);
      warnOf(survey, context);
      const value = valueOf(survey);
      if (typeof value !== 'number') return value;
      const partial = whyPartial(survey, queues);
      return { time: survey.time, value, ...(partial && { partial }) };
    },

    async busyHosts(context) {
      const survey = await watcher.fresh(context);
      warnOf(survey, context);
      // Looking in the wrong place would make every host seem idle.
      if (!survey.reached && unknownQueues(survey).length === queues.length) {
        throw new PrescaleError('not-found', noTraceOf(queues));
      }
      return findBusyHosts(survey);
    },
  };
}

/** The JSON Schema of the options. */
celery.schema = schema;
