import { type Context, isPrescaleError, SECOND_MS, toPrescaleError } from '@prescale/core';
import { standingWarning } from '../shared/standing-warning.js';
import type { Api } from './api.js';

/** An accepted write that ACK is still working on. */
export interface Task {
  readonly id: string;
  readonly since: number;
  /** The instances that it removes, if any. */
  readonly removes: readonly string[];
}

interface TaskInfo {
  state?: string;
  error?: { code?: string; message?: string };
  task_result?: readonly { status?: string }[] | null;
}

// A task that cannot be read, or never ends, must not hold removals back for good.
const FOLLOW_FOR_MS = 3600 * SECOND_MS;

export interface Tasks {
  add(id: string | undefined, removes: readonly string[], context: Context): void;
  open(): readonly Task[];
  poll(context: Context): Promise<void>;
}

/** Follows tasks with one look at each for every `poll`, and never waits for one. */
export function followTasks(api: Api, onFailure: (task: Task, why: string) => void): Tasks {
  const open = new Set<Task>();
  const warnUnread = standingWarning('ack-task-unread');

  async function look(task: Task, context: Context): Promise<void> {
    const path = `/tasks/${task.id}`;
    const info = await api<TaskInfo>({ action: 'DescribeTaskInfo', method: 'GET', path }, context);
    if (!['success', 'fail', 'failed'].includes(info.state ?? '')) return;
    open.delete(task);
    // Each instance has a result of its own, which may be a failure in a task that succeeded.
    const failed = (info.task_result ?? []).filter(({ status }) => status === 'failed').length;
    if (info.state === 'success' && failed === 0) return;
    const reason = [info.error?.code, info.error?.message].filter(Boolean).join(': ');
    const why = reason || (failed > 0 ? `no reason given, for ${failed} of its instances` : 'no reason given');
    const message = `ACK's task to ${task.removes.length > 0 ? 'remove nodes' : 'resize the pool'} failed: ${why}`;
    context.emit({ level: 'warning', code: 'ack-task-failed', message, data: { task: task.id } });
    onFailure(task, why);
  }

  return {
    add(id: string | undefined, removes: readonly string[], { now }: Context): void {
      if (id) open.add({ id, since: now, removes });
    },

    open: (): readonly Task[] => [...open],

    async poll(context: Context): Promise<void> {
      let problem: string | undefined;
      for (const task of open) {
        await look(task, context).catch((error: unknown) => {
          if (context.signal.aborted || isPrescaleError(error, 'rate-limited')) throw error;
          if (isPrescaleError(error, 'not-found')) open.delete(task);
          else problem = `A task could not be read with cs:DescribeTaskInfo (${toPrescaleError(error).code})`;
        });
        if (context.now - task.since >= FOLLOW_FOR_MS) open.delete(task);
      }
      warnUnread(problem, context);
    },
  };
}
