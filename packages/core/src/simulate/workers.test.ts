import { expect, it } from 'vitest';
import { QueueRecorder } from './queue-run.js';
import { Workers } from './workers.js';

const tasksOf = (...pairs) => pairs.map(([arrivesAt, durationMs]) => ({ arrivesAt, durationMs }));
const fleet = (ready, tasks, terms) =>
  new Workers({ tasks: tasksOf(...tasks), leadMs: 10, slots: 1, removal: 'idle', ...terms }, ready, 0);
const [LONG, SHORT] = [
  [0, 100],
  [0, 5],
];

it('keeps work waiting until a worker has booted, and serves the oldest first', () => {
  const workers = fleet(0, [SHORT, [1, 5], [30, 5]]);
  workers.advanceTo(2);
  workers.scaleTo(1);
  workers.advanceTo(11);
  expect(workers).toMatchObject({ requested: 1, ready: 0, waiting: 2, running: 0 });
  workers.advanceTo(31);
  expect([...workers.startedAt]).toEqual([12, 17, 30]);
  expect(workers).toMatchObject({ ready: 1, waiting: 0, running: 1 });
});

it('removes booting workers, then idle ones, and waits for the busy', () => {
  const workers = fleet(2, [SHORT, LONG]);
  workers.scaleTo(3);
  workers.advanceTo(6);
  workers.scaleTo(2);
  expect(workers).toMatchObject({ requested: 2, ready: 2 });
  workers.scaleTo(0);
  expect(workers).toMatchObject({ requested: 1, running: 1, kills: [] });
  workers.advanceTo(100);
  workers.scaleTo(0);
  expect(workers.requested).toBe(0);
});

it('counts a worker as busy while any of its slots is', () => {
  const workers = fleet(1, [SHORT, LONG, SHORT], { slots: 2 });
  workers.advanceTo(20);
  workers.scaleTo(0);
  expect([...workers.startedAt]).toEqual([0, 0, 5]);
  expect(workers.requested).toBe(1);
});

it('where it cannot choose, kills a task, which starts again no earlier than that', () => {
  const workers = fleet(2, [SHORT, LONG], { removal: 'any' });
  workers.advanceTo(20);
  workers.scaleTo(1);
  expect(workers).toMatchObject({ kills: [20], waiting: 1, running: 0 });
  workers.advanceTo(30);
  expect([...workers.startedAt]).toEqual([0, 20]);
});

it('scores after the warm-up, billing the boot and counting tasks that never started', () => {
  const HOUR = 3_600_000;
  const recorder = new QueueRecorder({
    trace: { start: 0, stepMs: HOUR, values: [0, 0, 0, 0] },
    tasks: tasksOf([0, HOUR], [HOUR, 9 * HOUR], [1.5 * HOUR, HOUR]),
    ...{ leadMs: 2 * HOUR, slots: 1, removal: 'idle', minReplicas: 0, maxReplicas: 1, warmupMs: HOUR },
  });
  recorder.workers.scaleTo(1);
  expect(recorder.finish().score).toEqual({
    tasks: 2,
    waits: { meanMs: 2.25 * HOUR, medianMs: 2 * HOUR, p95Ms: 2.5 * HOUR, maxMs: 2.5 * HOUR },
    workerHours: 3,
    killed: 0,
    unstarted: 1,
  });
});
