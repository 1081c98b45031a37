import { MINUTE_MS, type Missing, SECOND_MS } from '@prescale/core';
import { countFrom, serves, sum } from './counts.js';
import { hasWork, strangersOn, type Survey } from './roster.js';
import { unclaimedIn } from './unclaimed.js';
import type { Worker } from './workers.js';

/** Whose arrivals to count. Workers total the tasks that they start by name, and not by queue. */
export interface Scope {
  readonly queues: readonly string[];
  readonly tasks?: readonly string[];
}

// A worker's uptime begins before it connects, and loading a model may take this long.
const LONGEST_START_MS = 15 * MINUTE_MS;

/**
 * Tasks sent a second between two surveys. Each has either started, which its worker counts, or still waits somewhere.
 * Where that sum has a hole the rate is missing, as it would come out too low.
 */
export function arrivalRate(before: Survey, after: Survey, scope: Scope): number | Missing {
  const { queues, tasks } = scope;
  const elapsedMs = after.time - before.time;
  if (![before, after].every((survey) => allAnswered(survey, queues))) {
    return { missing: 'a worker did not say how many tasks it has started' };
  }
  const [earlier, later] = [workersOf(before, queues), workersOf(after, queues)];
  const shared = later.find((worker) => worker.queues.some((name) => !queues.includes(name)));
  if (shared && !tasks) return { missing: `${shared.name} serves other queues too: add them to queues, or give tasks` };

  const startedBy = ({ started }: Worker) =>
    sum([...started].map(([name, n]) => (tasks?.includes(name) === false ? 0 : n)));
  const continues = (past: Worker, worker: Worker) =>
    past.name === worker.name &&
    past.pids === worker.pids &&
    past.uptimeMs <= worker.uptimeMs &&
    startedBy(past) <= startedBy(worker);
  const pasts = later.map((worker) => earlier.find((past) => continues(past, worker)));
  if (earlier.some((worker) => hasWork(worker) && !pasts.includes(worker))) {
    return { missing: 'a busy worker stopped, and its count of tasks went with it' };
  }
  // The total of a worker that is back after a lost connection reaches back to before the first survey.
  const isNew = (worker: Worker) =>
    worker.uptimeMs <= elapsedMs + LONGEST_START_MS && !before.members.some((past) => continues(past.worker, worker));
  if (later.some((worker, index) => !pasts[index] && startedBy(worker) > 0 && !isNew(worker))) {
    return { missing: 'a worker came back, and it is unknown when it started its tasks' };
  }

  const started = sum(later.map(startedBy)) - sum(pasts.map((past) => (past ? startedBy(past) : 0)));
  const arrived = started + unstarted(after, queues) - unstarted(before, queues);
  if (arrived < 0) return { missing: 'tasks left the queues without starting' };
  return arrived / (elapsedMs / SECOND_MS);
}

function allAnswered(survey: Survey, queues: readonly string[]): boolean {
  const isSilent = survey.members.some(({ status, worker }) => status === 'silent' && serves(worker, queues));
  return !isSilent && strangersOn(survey, queues) === 0;
}

const workersOf = ({ answered }: Survey, queues: readonly string[]) =>
  answered.filter((worker) => serves(worker, queues));

function unstarted(survey: Survey, queues: readonly string[]): number {
  const held = survey.answered.map((worker) => countFrom([...worker.reserved, ...worker.scheduled], worker, queues));
  return sum(held) + unclaimedIn(survey, queues).length + sum(queues.map((name) => survey.queues.get(name)!.length));
}
