import { type Missing, PrescaleError } from '@prescale/core';
import { hasWork, type Member, strangersOn, type Survey } from './roster.js';
import { hasUnreadUnclaimed, unclaimedIn } from './unclaimed.js';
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

const NEVER_ANSWERED = 'the workers have never answered, so their tasks are unknown';

/** The tasks of `queues`. A worker that does not answer is taken to have every slot in use. */
export function countTasks(survey: Survey, queues: readonly string[]): Load | Missing {
  const queued = sum(queues.map((name) => survey.queues.get(name)!).map(({ length, notDue }) => length - notDue));
  const unclaimed = unclaimedIn(survey, queues).filter(({ isDue }) => isDue).length;
  // A guess could lower capacity. While tasks wait it is made all the same, or the fleet could not grow.
  if (hasNoPeerToGoBy(survey, queues) && queued === 0 && unclaimed <= strangersOn(survey, queues)) {
    return { missing: NEVER_ANSWERED };
  }
  const loadsOf = (members: readonly Member[]) => total(members.map((member) => loadOf(member, queues, survey.time)));
  const told = loadsOf(survey.members.filter(({ status }) => status === 'answered'));
  const guessed = total([
    loadsOf(survey.members.filter(({ status }) => status !== 'answered')),
    strangersLoad(survey, queues),
  ]);
  // The unclaimed tasks include those of the workers that did not answer, which must not count twice.
  const untold = Math.max(guessed.waiting, unclaimed - guessed.running);
  return { running: told.running + guessed.running, waiting: queued + told.waiting + untold };
}

/** Why the counts of `queues` may leave work out, if they may. */
export function whyPartial(survey: Survey, queues: readonly string[]): string | undefined {
  if (hasNoPeerToGoBy(survey, queues)) return NEVER_ANSWERED;
  const locked = queues.find((name) => survey.queues.get(name)!.isLocked);
  if (locked) return `the queue ${locked} is exclusive, so its length is unknown`;
  return hasUnreadUnclaimed(survey) ? 'too many tasks are unacknowledged to read them all' : undefined;
}

const peersIn = ({ members }: Survey, queues: readonly string[]): Worker[] =>
  members.map(({ worker }) => worker).filter((worker) => serves(worker, queues));

const hasNoPeerToGoBy = (survey: Survey, queues: readonly string[]): boolean =>
  strangersOn(survey, queues) > 0 && peersIn(survey, queues).length === 0;

const total = (loads: readonly Load[]): Load => ({
  running: sum(loads.map(({ running }) => running)),
  waiting: sum(loads.map(({ waiting }) => waiting)),
});

/** A worker that has never answered is taken to be as loaded as the largest of its peers can be. */
function strangersLoad(survey: Survey, queues: readonly string[]): Load {
  const [strangers, peers] = [strangersOn(survey, queues), peersIn(survey, queues)];
  const most = (size: (worker: Worker) => number) => Math.max(0, ...peers.map((peer) => size(peer) / peer.processes));
  const slotsEach = Math.max(
    1,
    most(({ slots }) => slots),
  );
  return {
    running: strangers * slotsEach,
    waiting: strangers * most((peer) => countFrom(peer.reserved, peer, queues)),
  };
}

function loadOf(member: Member, queues: readonly string[], time: number): Load {
  const { worker } = member;
  const running = countFrom(worker.running, worker, queues);
  const waiting = countFrom(worker.reserved, worker, queues);
  const full = Math.max(running, serves(worker, queues) ? worker.slots : 0);
  if (member.status !== 'gone') return { running: member.status === 'silent' ? full : running, waiting };
  if (time >= member.countedUntil) return { running: 0, waiting: 0 };
  // What it had prefetched goes back to the broker, or is unclaimed there.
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
