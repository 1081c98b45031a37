import { expect, it, vi } from 'vitest';
import { contextAt } from '../shared/context.fixture.js';
import { followTasks } from './tasks.js';

it.each([
  ['failed', ['ack-task-failed']],
  ['success', []],
])('reads the result "%s" of one instance in a task that succeeded', async (status, codes) => {
  const onFailure = vi.fn();
  const tasks = followTasks(async () => ({ state: 'success', task_result: [{ data: 'i-1', status }] }), onFailure);
  const context = contextAt(0);
  tasks.add('T-1', ['i-1'], context);
  await tasks.poll(context);
  expect(context.notices.map(({ code }) => code)).toEqual(codes);
  expect(onFailure).toHaveBeenCalledTimes(codes.length);
  expect(tasks.open()).toEqual([]);
});
