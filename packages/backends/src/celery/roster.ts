import { MINUTE_MS } from '@prescale/core';
import type { RollCall } from './roll-call.js';
import { headcount, type Worker } from './workers.js';

/** A worker that has answered at some time, with its last answer. */
export type Member = { readonly worker: Worker; readonly answeredAt: number } & (
  | { readonly status: 'answered' }
  /** Connected, and not answering. */
  | { readonly status: 'silent' }
  /** No longer connected. It may have died, be finishing its tasks before it stops, or be about to reconnect. */
  | { readonly status: 'gone'; readonly wasSilent: boolean; readonly countedUntil: number; readonly busyUntil: number }
);

/** A roll call, with what earlier ones add to it. */
export interface Survey extends RollCall {
  readonly members: readonly Member[];
}

// Time for a worker to find a broker that has restarted: Celery's pauses between tries grow to half a minute.
const RECONNECT_MS = 2 * MINUTE_MS;

export const hasWork = ({ running, reserved }: Worker): boolean => running.length + reserved.length > 0;

/** Sorts the workers that were known and did not answer into the silent and the gone. */
export function nextSurvey(before: readonly Member[], rollCall: RollCall, forgetAfterMs: number): Survey {
  const { time, answered, reached = Infinity, suspects } = rollCall;
  const heard = new Set(answered.map(({ name }) => name));
  const absent = before.filter(({ worker }) => !heard.has(worker.name)).sort((a, b) => b.answeredAt - a.answeredAt);
  // Redis keeps the names of workers that crashed, so no more are taken as silent than it has connections for.
  const silent = absent
    .filter(({ worker }) => suspects.includes(worker.name))
    .slice(0, Math.max(0, reached - headcount(answered)));

  const follow = (member: Member): Member[] => {
    const { worker, answeredAt } = member;
    if (silent.includes(member)) return [{ worker, answeredAt, status: 'silent' }];
    if (member.status === 'gone') return time < member.busyUntil ? [member] : [];
    // RabbitMQ drops a worker that is too busy to send heartbeats, and its task runs on.
    const wasSilent = member.status === 'silent';
    const [soon, late] = [time + Math.min(RECONNECT_MS, forgetAfterMs), time + forgetAfterMs];
    const until = { countedUntil: wasSilent ? late : soon, busyUntil: wasSilent || hasWork(worker) ? late : soon };
    return [{ worker, answeredAt, status: 'gone', wasSilent, ...until }];
  };
  const present = answered.map((worker): Member => ({ worker, answeredAt: time, status: 'answered' }));
  return { ...rollCall, members: [...present, ...absent.flatMap(follow)] };
}

/** How many connected workers that may consume `queues` have never answered. */
export function strangersOn({ members, reached, queues: states }: Survey, queues: Iterable<string>): number {
  const connected = members.filter(({ status }) => status !== 'gone').map(({ worker }) => worker);
  if (reached !== undefined) return Math.max(0, reached - headcount(connected));
  return Math.max(0, ...[...queues].map((name) => (states.get(name)?.consumers ?? 0) - headcount(connected, name)));
}
