import { type BusyHosts, type Context, PrescaleError, SECOND_MS } from '@prescale/core';
import { mayHaveLanded } from '../shared/failures.js';
import { type Node, phaseOf, removable } from './nodes.js';
import type { Pool, PoolCalls } from './pool.js';
import type { Tasks } from './tasks.js';

// How long a removal that got no answer is given to show in the pool.
const IN_DOUBT_MS = 120 * SECOND_MS;
// The IDs travel in the URL.
const MOST_AT_ONCE = 100;

export interface Remover {
  isUnderWay(pool: Pool, now: number): boolean;
  /** Throws `busy` while an earlier removal may be unfinished. */
  checkNoneUnderWay(pool: Pool, now: number): void;
  /** Puts nodes that would not drain last, so that they do not block every later removal. */
  failedOn(ids: readonly string[]): void;
  /** Orders the removal of up to `most` of `candidates`, and resolves to how many. */
  remove(candidates: readonly Node[], most: number, pool: Pool, context: Context): Promise<number>;
}

/** Removes named nodes, one removal at a time: a second one could pick other nodes, and both would go. */
export function createRemover(calls: PoolCalls, tasks: Tasks, busyHosts: BusyHosts | undefined): Remover {
  let unanswered: { ids: readonly string[]; until: number } | undefined;
  const stubborn = new Set<string>();

  function isUnderWay({ state, nodes }: Pool, now: number): boolean {
    const doubtful = unanswered && now < unanswered.until ? unanswered.ids : [];
    return (
      state === 'removing' ||
      tasks.open().some((task) => task.removes.length > 0) ||
      nodes.some((node) => phaseOf(node) === 'leaving' || doubtful.includes(node.instance_id))
    );
  }

  function checkNoneUnderWay(pool: Pool, now: number): void {
    if (isUnderWay(pool, now))
      throw new PrescaleError('busy', 'An earlier removal from the node pool may still be under way');
  }

  return {
    isUnderWay,
    checkNoneUnderWay,

    failedOn(ids: readonly string[]): void {
      for (const id of ids) stubborn.add(id);
    },

    async remove(candidates: readonly Node[], most: number, pool: Pool, context: Context): Promise<number> {
      checkNoneUnderWay(pool, context.now);
      for (const id of stubborn) if (!pool.nodes.some((node) => node.instance_id === id)) stubborn.delete(id);
      const ids = (await removable(candidates, busyHosts, context))
        .map((node) => node.instance_id)
        .sort((a, b) => Number(stubborn.has(a)) - Number(stubborn.has(b)))
        .slice(0, Math.min(most, MOST_AT_ONCE));
      if (ids.length === 0) return 0;

      unanswered = { ids, until: context.now + IN_DOUBT_MS };
      const task = await calls.remove(ids, pool, context).catch((error: unknown) => {
        if (!mayHaveLanded(error)) unanswered = undefined;
        throw error;
      });
      if (task) unanswered = undefined;
      tasks.add(task, ids, context);
      return ids.length;
    },
  };
}
