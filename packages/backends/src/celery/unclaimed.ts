import type { FetchedTask } from './broker.js';
import type { Survey } from './roster.js';
import type { Worker } from './workers.js';

/**
 * The tasks of `queues` that have left the broker's lists, and that no worker says it has. Those of a killed worker
 * stay so until a live one restores them, and without one, for good.
 */
export function unclaimedIn({ fetched, answered }: Survey, queues: readonly string[]): FetchedTask[] {
  const claimed = idsOf(answered);
  const isOurs = (task: FetchedTask) => task.queues.some((name) => queues.includes(name));
  return fetched?.tasks.filter((task) => isOurs(task) && !claimed.has(task.id)) ?? [];
}

/** Whether more fetched tasks were left unread than the workers can account for. */
export function hasUnreadUnclaimed({ fetched, members }: Survey): boolean {
  if (!fetched?.unread) return false;
  const unmatched = idsOf(members.filter(({ status }) => status !== 'gone').map(({ worker }) => worker));
  for (const { id } of fetched.tasks) unmatched.delete(id);
  return fetched.unread > unmatched.size;
}

const idsOf = (workers: readonly Worker[]) => new Set<string | undefined>(workers.flatMap(({ ids }) => ids));
