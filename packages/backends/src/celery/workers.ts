import { PrescaleError, SECOND_MS } from '@prescale/core';
import { parseObject } from '../shared/parse-object.js';
import type { Reply, ReplyTo } from './broker.js';

/** The queue that a task came from, if its routing tells. */
export type Origin = string | undefined;

/** What a worker said of itself. Processes that share a name are added up. */
export interface Worker {
  readonly name: string;
  readonly processes: number;
  /** Changes with a restart, unless the worker always has the same process id, as in a container. */
  readonly pids: string;
  readonly uptimeMs: number;
  /** How many tasks it can run at once. */
  readonly slots: number;
  readonly queues: readonly string[];
  readonly running: readonly Origin[];
  /** Prefetched, and waiting for a slot. */
  readonly reserved: readonly Origin[];
  /** Waiting for their ETA. */
  readonly scheduled: readonly Origin[];
  /** Of all those tasks. */
  readonly ids: readonly string[];
  /** How many tasks of each name it has ever started. */
  readonly started: ReadonlyMap<string, number>;
}

/** How many of `workers` consume `queue`, or any queue. */
export const headcount = (workers: readonly Worker[], queue?: string): number =>
  workers.reduce(
    (sum, { processes, queues }) => sum + (queue ? queues.filter((q) => q === queue).length : processes),
    0,
  );

interface Request {
  id: string;
  delivery_info?: { exchange?: string | null; routing_key?: string | null } | null;
}

interface Answers {
  active_queues: { name: string; routing_key?: string; exchange?: { name?: string } }[][];
  scheduled: { request: Request }[][];
  reserved: Request[][];
  active: Request[][];
  stats: { pid?: number; uptime?: number; total: Record<string, number>; pool?: { 'max-concurrency'?: number } }[];
}

// In the order that a task passes through them: one that moves on meanwhile is seen twice, and never missed.
const COMMANDS = ['active_queues', 'scheduled', 'reserved', 'active', 'stats'] as const;

/** The remote-control messages that ask workers what they hold. Each command is its own ticket. */
export const questions = (replyTo: ReplyTo): string[] =>
  COMMANDS.map((method) => JSON.stringify({ method, arguments: {}, ticket: method, reply_to: replyTo }));

/** Gathers replies into workers. */
export interface Tally {
  add(reply: Reply): void;
  /** All that said anything. */
  names(): string[];
  /** Those that answered every question. */
  workers(): Worker[];
}

export function createTally(): Tally {
  const byName = new Map<string, Answers>();
  return {
    add({ ticket, contentType, body }) {
      const command = COMMANDS.find((name) => name === ticket);
      if (!command) return;
      if (contentType !== 'application/json') {
        throw new PrescaleError(
          'invalid-response',
          "A Celery worker did not answer in JSON. Set task_serializer='json'",
        );
      }
      for (const [name, answer] of Object.entries(parse(body))) {
        const answers = byName.get(name) ?? { active_queues: [], scheduled: [], reserved: [], active: [], stats: [] };
        byName.set(name, answers);
        // A command that fails answers with `{ error }`, which leaves the worker as good as silent.
        const isSound = command === 'stats' ? !!(answer as { total?: unknown } | null)?.total : Array.isArray(answer);
        if (isSound) (answers[command] as unknown[]).push(answer);
      }
    },
    names: () => [...byName.keys()],
    workers: () => [...byName].filter(([, answers]) => isComplete(answers)).map((entry) => toWorker(...entry)),
  };
}

const isComplete = (answers: Answers) =>
  answers.stats.length > 0 && COMMANDS.every((command) => answers[command].length === answers.stats.length);

// Python writes NaN and Infinity among a task's arguments, and JSON has neither.
const STRING_OR_NON_FINITE = /("[^"\\]*(?:\\.[^"\\]*)*")|NaN|-?Infinity/g;

function parse(body: string): object {
  const json = /NaN|Infinity/.test(body) ? body.replace(STRING_OR_NON_FINITE, (_, text?: string) => text ?? '0') : body;
  return parseObject(json) ?? {};
}

function toWorker(name: string, { active_queues, scheduled, reserved, active, stats }: Answers): Worker {
  const queues = active_queues.flat();
  const originOf = ({ delivery_info: route }: Request): Origin => {
    if (!route?.exchange) return route?.routing_key ?? undefined;
    const bound = queues.filter((to) => to.exchange?.name === route.exchange && to.routing_key === route.routing_key);
    return bound.every(({ name }) => name === bound[0]!.name) ? bound[0]?.name : undefined;
  };
  const seen = new Set<string>();
  // Within one list an id may repeat: Redis delivers a task again that outlasts the visibility timeout.
  const unseen = (requests: Request[]) => {
    const fresh = requests.filter(({ id }) => !seen.has(id));
    for (const { id } of fresh) seen.add(id);
    return fresh.map(originOf);
  };
  const started = new Map<string, number>();
  for (const [task, count] of stats.flatMap(({ total }) => Object.entries(total))) {
    started.set(task, (started.get(task) ?? 0) + count);
  }
  return {
    name,
    processes: stats.length,
    pids: stats
      .map(({ pid }) => pid)
      .sort()
      .join(),
    uptimeMs: Math.max(...stats.map(({ uptime = Infinity }) => uptime * SECOND_MS)),
    slots: stats.reduce((sum, { pool }) => sum + (pool?.['max-concurrency'] || 1), 0),
    queues: active_queues.flatMap((list) => list.map((queue) => queue.name)),
    running: unseen(active.flat()),
    reserved: unseen(reserved.flat()),
    scheduled: unseen(scheduled.flat().map(({ request }) => request)),
    ids: [...seen],
    started,
  };
}
