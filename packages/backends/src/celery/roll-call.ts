import { setTimeout as sleep } from 'node:timers/promises';
import { isPrescaleError, parseDuration, PrescaleError, SECOND_MS } from '@prescale/core';
import { noAnswer } from '../shared/failures.js';
import { unlessAborted } from '../shared/unless-aborted.js';
import { readAddress } from './address.js';
import type { Broker, Fetched, QueueState } from './broker.js';
import type { BrokerSettings } from './options.js';
import { connectRabbitMq } from './rabbitmq.js';
import { connectRedis } from './redis.js';
import { MOST_REPLY_MIB } from './reply-limit.js';
import { createTally, headcount, questions, type Worker } from './workers.js';

/** What the broker and the workers said at one moment. */
export interface RollCall {
  readonly time: number;
  readonly queues: ReadonlyMap<string, QueueState>;
  readonly answered: readonly Worker[];
  /** How many workers the questions reached, where the broker says. */
  readonly reached?: number;
  /** The names of workers that did not answer, and may be connected. */
  readonly suspects: readonly string[];
  /** The tasks that were fetched and unacknowledged both before the workers were asked and after. */
  readonly fetched?: Fetched;
}

export interface RollCallRequest {
  readonly time: number;
  readonly queues: readonly string[];
  /** The names of workers that have answered before. */
  readonly known: readonly string[];
}

const POLL_MS = 25;
// RabbitMQ counts only the workers of queues that we can name, so those of others get this long to speak up.
const LEAST_WAIT_MS = 500;
const BROKER_TIMEOUT_MS = 10 * SECOND_MS;
const REFUSAL = /^(WRONGPASS|NOAUTH|NOPERM)|ACCESS.REFUSED|Expected ConnectionOpenOk/;

/** Connects, asks and disconnects. No error holds the client's own, which may quote the password. */
export async function callRoll(
  settings: BrokerSettings,
  request: RollCallRequest,
  signal: AbortSignal,
): Promise<RollCall> {
  const address = await readAddress(settings);
  const service = `The Celery broker at ${address.shown}`;
  const waitMs = parseDuration(settings.replyTimeout);
  const over = new AbortController();
  const either = AbortSignal.any([signal, over.signal]);
  const timer = setTimeout(() => over.abort(new PrescaleError('timeout', 'too slow')), waitMs + BROKER_TIMEOUT_MS);

  async function converse() {
    const connect = address.transport === 'redis' ? connectRedis : connectRabbitMq;
    const broker = await connect(address, settings, { signal: either, onExcess: () => over.abort(tooMuch(service)) });
    // A task that is fetched or ends while the workers answer would pass for one that none of them has.
    const readFetched = await broker.noteFetched?.();
    const rollCall = await ask(broker, request, waitMs, either);
    const fetched = await readFetched?.(request.time);
    await broker.close();
    return { ...rollCall, fetched };
  }

  try {
    return await awaitBroker(converse(), either);
  } catch (error) {
    if (isPrescaleError(over.signal.reason, 'invalid-response')) throw over.signal.reason;
    if (either.aborted) throw noAnswer(service, error, either);
    throw isPrescaleError(error) ? error : (refusalOf(service, error) ?? noAnswer(service, error, either));
  } finally {
    clearTimeout(timer);
    over.abort();
  }
}

function tooMuch(service: string): PrescaleError {
  const remedy = "Pass tasks a reference to large data, as the workers' answers hold their arguments";
  return new PrescaleError('invalid-response', `${service} sent over ${MOST_REPLY_MIB} MiB in one reading. ${remedy}`);
}

function refusalOf(service: string, error: unknown): PrescaleError | undefined {
  const said = error instanceof Error ? error.message : '';
  if (REFUSAL.test(said)) {
    const remedy = 'Check the user, the password, the virtual host and the rights';
    return new PrescaleError('permission-denied', `${service} refused access. ${remedy}`);
  }
  if (said.includes('DB index')) return new PrescaleError('not-found', `${service} has no such database`);
  const state = /^(LOADING|OOM|READONLY|MISCONF|MOVED|WRONGTYPE|ERR)\b/.exec(said)?.[0];
  return state ? new PrescaleError('unavailable', `${service} refused a command (${state})`) : undefined;
}

async function ask(broker: Broker, request: RollCallRequest, waitMs: number, signal: AbortSignal): Promise<RollCall> {
  const { time } = request;
  const queues = new Map<string, QueueState>();
  // Before the workers: a task that is fetched in between is counted twice, and never missed.
  for (const name of request.queues) queues.set(name, await broker.queue(name, time));
  const reached = await broker.broadcast(questions);

  const tally = createTally();
  let answered: Worker[] = [];
  const haveAll = (waitedMs: number) =>
    reached === undefined
      ? waitedMs >= LEAST_WAIT_MS &&
        [...queues].every(([name, { consumers = 0 }]) => headcount(answered, name) >= consumers)
      : headcount(answered) >= reached;
  for (let waitedMs = 0; waitedMs < waitMs && !haveAll(waitedMs);) {
    const began = performance.now();
    await sleep(POLL_MS, undefined, { signal });
    const replies = await broker.replies();
    for (const reply of replies) tally.add(reply);
    if (replies.length > 0) answered = tally.workers();
    waitedMs += performance.now() - began;
  }
  if (reached !== undefined && haveAll(waitMs)) return { time, queues, answered, reached, suspects: [] };

  if (reached === undefined) {
    // The other queues that workers name may have silent consumers too.
    for (const name of answered.flatMap((worker) => worker.queues)) {
      if (!queues.has(name)) queues.set(name, await broker.queue(name, time));
    }
  }
  const heard = new Set(answered.map(({ name }) => name));
  const unheard = (names: readonly string[]) => [...new Set(names)].filter((name) => !heard.has(name));
  const suspects = unheard(await broker.mailboxes(unheard([...request.known, ...tally.names()])));
  return { time, queues, answered, reached, suspects };
}

/** Rejects as soon as `signal` aborts, whatever becomes of `work`. */
export function awaitBroker<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return unlessAborted(work, signal, () => noAnswer('the Celery broker', undefined, signal));
}
