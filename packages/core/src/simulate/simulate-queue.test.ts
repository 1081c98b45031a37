import { describe, expect, it } from 'vitest';
import { shortestWaitFor, simulateQueue, simulateQueueLength } from './index.js';
import { createRandom } from '../simulate/index.js';
import { drawTasks } from './tasks.js';

const MINUTE = 60_000;
const traceOf = (length, rateAt) => ({ start: 0, stepMs: MINUTE, values: Array.from({ length }, (_, t) => rateAt(t)) });
const shift = { trace: traceOf(600, (t) => (t >= 60 && t < 300 ? 0.01 : 0)), taskTime: '30m', minReplicas: 0 };
const setupOf = (trace, tasks, terms) => ({
  ...{ trace, tasks, leadMs: 10 * MINUTE, slots: 1, removal: 'idle', minReplicas: 0, maxReplicas: 70, warmupMs: 0 },
  ...terms,
});

describe('simulateQueue', () => {
  it('gives the same result for the same seed, and both scalers finish the work and go to zero', async () => {
    const result = await simulateQueue(shift);
    expect(await simulateQueue(shift)).toEqual(result);
    expect((await simulateQueue({ ...shift, seed: 2 })).setup.tasks).not.toEqual(result.setup.tasks);
    for (const { score, workers } of [result.prescale, result.queueLength]) {
      expect(score).toMatchObject({ tasks: result.setup.tasks.length, killed: 0, unstarted: 0 });
      expect(score.waits.maxMs).toBeGreaterThanOrEqual(10 * MINUTE);
      expect(workers.at(-1)).toBe(0);
    }
  });

  it('counts the tasks that a fleet kills when it cannot choose', async () => {
    const { prescale, queueLength } = await simulateQueue({ ...shift, removal: 'any' });
    expect(prescale.score.killed).toBeGreaterThan(0);
    expect(queueLength.score.killed).toBeGreaterThan(0);
  });

  it('offers sources that see the queue as it is, and nothing ahead', async () => {
    const frames = [];
    const { setup, prescale } = await simulateQueue({
      ...shift,
      demands: ({ arrivals, ...others }) =>
        Object.fromEntries(
          Object.entries({ ...others, arrivals: arrivals('5m') }).map(([name, source]) => [
            name,
            { source, capacityPerReplica: 1 },
          ]),
        ),
      onFrame: (frame) => frames.push(frame),
    });
    for (const [t, { now, demands }] of frames.entries()) {
      const recent = setup.tasks.filter(({ arrivesAt }) => arrivesAt > now - 5 * MINUTE && arrivesAt <= now);
      const [running, waiting] = [prescale.running[t], prescale.waiting[t]];
      expect(demands.arrivals.value).toBeCloseTo(recent.length / 300, 6);
      expect([demands.running.value, demands.backlog.value]).toEqual([running, waiting]);
      expect(demands.concurrency.value).toBe(running + waiting);
    }
  });

  it.each([
    [{ taskTime: undefined }, 'taskTime is required'],
    [{ slots: 0 }, 'slots must'],
    [{ demands: {} }, 'demands must be a function'],
    [{ trace: traceOf(10, () => Infinity) }, 'tasks a second'],
  ])('names the fault in %o', async (wrong, message) => {
    await expect(simulateQueue({ ...shift, ...wrong })).rejects.toThrow(message);
  });
});

describe('the model of a queue', () => {
  const trace = traceOf(40_000, () => 1 / 60);

  it('draws tasks at the rate, with the mean and the spread asked for', () => {
    const minutes = drawTasks(trace, 30 * MINUTE, 0.5, createRandom(1)).map(({ durationMs }) => durationMs / MINUTE);
    const mean = (of) => minutes.reduce((sum, one) => sum + of(one), 0) / minutes.length;
    expect(minutes.length / 40_000).toBeCloseTo(1, 1);
    expect(mean((one) => one / 30)).toBeCloseTo(1, 1);
    expect(Math.sqrt(mean((one) => (one / 30 - 1) ** 2))).toBeCloseTo(0.5, 1);
  });

  it('waits as the Pollaczek-Khinchine formula says, for one worker', () => {
    const setup = setupOf(trace, drawTasks(trace, 30_000, 0.5, createRandom(1)), { minReplicas: 1, maxReplicas: 1 });
    const { waits } = simulateQueueLength(setup, { target: 1, countsRunning: true, windowMs: 0 }).score;
    // Half loaded: 0.5 / (1 - 0.5) * (1 + 0.5 ** 2) / 2 * 30 s.
    expect(waits.meanMs / 18_750).toBeCloseTo(1, 1);
  });
});

describe('the queue-length autoscaler', () => {
  const setup = setupOf(
    traceOf(60, () => 0),
    Array(8).fill({ arrivesAt: MINUTE, durationMs: 30 * MINUTE }),
  );

  it('wakes at once, keeps spare workers for running tasks, and goes to zero after its window', () => {
    const { workers } = simulateQueueLength(setup, { target: 0.8, countsRunning: true, windowMs: 5 * MINUTE });
    expect([0, 1, 2, 40, 45, 47].map((t) => workers[t])).toEqual([0, 5, 10, 10, 10, 0]);
  });

  it('on waiting tasks alone, gives up the spare workers and waits for the busy', () => {
    const { workers, score } = simulateQueueLength(setup, { target: 0.8, countsRunning: false, windowMs: 5 * MINUTE });
    expect([10, 20, 42].map((t) => workers[t])).toEqual([10, 8, 0]);
    expect(score.killed).toBe(0);
  });

  it('is credited with the line between two of its trials', () => {
    const trial = (workerHours, meanMs) => ({ score: { workerHours, waits: { meanMs } } });
    const trials = [trial(10, 100), trial(14, 95), trial(20, 0)];
    expect([9, 10, 15, 30].map((hours) => shortestWaitFor(trials, hours, 'meanMs'))).toEqual([Infinity, 100, 50, 0]);
  });
});
