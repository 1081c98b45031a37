import { type Missing, PrescaleError } from '@prescale/core';
import { hasWork, type Member, strangersOn, type Survey } from './roster.js';
import { headcount, type Origin, type Worker } from './workers.js';

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const serves = (worker: Worker, queues: readonly string[]): boolean =>
  worker.queues.some((name) => queues.includes(name));

/** How many of a worker's `tasks` came from `queues`. One whose routing does not tell is counted if it may have. */
export const countFrom = (tasks: readonly Origin[], worker: Worker, queues: readonly string[]): number =>
  tasks.filter((origin) => (origin === undefined ? serves(worker, queues) : queues.includes(origin))).length;

interface Load {
  readonly running: number;
  readonly waiting: number;
}

/** The tasks of `queues`. A worker that does not answer is taken to have every slot in use. */
export function countTasks(survey: Survey, queues: readonly string[]): Load | Missing {
  const queued = sum(queues.map((name) => survey.queues.get(name)!).map(({ length, notDue }) => length - notDue));
  const loads = survey.members.map((member) => loadOf(member, queues, survey.time));
  const strangers = strangersOn(survey, queues);
  const peers = survey.members.map(({ worker }) => worker).filter((worker) => serves(worker, queues));
  // A guess could lower capacity. While tasks queue it is made all the same, or the fleet could not grow.
  if (strangers > 0 && peers.length === 0 && queued === 0) {
    return { missing: 'the workers have never answered, so their tasks are unknown' };
  }
  const most = (size: (worker: Worker) => number) => Math.max(0, ...peers.map((peer) => size(peer) / peer.processes));
  const slotsEach = Math.max(
    1,
    most(({ slots }) => slots),
  );
  const running = sum(loads.map((load) => load.running)) + strangers * slotsEach;
  const reserved =
    sum(loads.map((load) => load.waiting)) + strangers * most((peer) => countFrom(peer.reserved, peer, queues));
  return { running, waiting: queued + reserved };
}

function loadOf(member: Member, queues: readonly string[], time: number): Load {
  const { worker } = member;
  const running = countFrom(worker.running, worker, queues);
  const waiting = countFrom(worker.reserved, worker, queues);
  const full = Math.max(running, serves(worker, queues) ? worker.slots : 0);
  if (member.status !== 'gone') return { running: member.status === 'silent' ? full : running, waiting };
  if (time >= member.countedUntil) return { running: 0, waiting: 0 };
  // What it had prefetched goes back to the broker.
  return { running: member.wasSilent ? full : running, waiting: 0 };
}

/** The hosts of workers that have, or may have, a task of any queue running or prefetched. */
export function findBusyHosts(survey: Survey): string[] {
  const { members, suspects, reached, answered, queues } = survey;
  const unnamed =
    reached === undefined ? strangersOn(survey, queues.keys()) : reached - headcount(answered) - suspects.length;
  if (unnamed > 0) {
    const message = `Some Celery workers (${unnamed}) have never answered, so any host may be busy. Is remote control on?`;
    throw new PrescaleError('unavailable', message);
  }
  const busy = members.filter(({ status, worker }) => status !== 'answered' || hasWork(worker));
  const names = [...suspects, ...busy.map(({ worker }) => worker.name)];
  return [...new Set(names.map((name) => name.slice(name.lastIndexOf('@') + 1)))].sort();
}
