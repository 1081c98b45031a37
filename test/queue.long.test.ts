import { shortestWaitFor, simulateQueue, tuneQueueLength, createRandom } from '@prescale/core/simulate';
import { auto } from '@prescale/predictors';
import { expect, it } from 'vitest';

const DAY = 1440;
const [DAYS, WARMUP_DAYS] = [7, 4];
/** 50 tasks in each half hour, which keep 50 of the 70 workers busy. */
const PEAK_RATE = 50 / 1800;
/** What the manual recommends for a queue. */
const POLICY = { minReplicas: 0, maxReplicas: 70, targetUtilization: 1, quantile: 0.9 };
/** The peer may spend this much more, so that the result does not hang on a setting between two of its grid. */
const PEER_BUDGET = 1.02;

const ramp = (hour, from, to) => Math.min(1, Math.max(0, (hour - from) / (to - from)));
const within = (hour, from, to) => hour >= from && hour < to;
const SHAPES = {
  'office hours': (hour) => ramp(hour, 8, 9) - ramp(hour, 17, 19),
  'one wave': (hour) => (within(hour, 6, 22) ? Math.sin((Math.PI * (hour - 6)) / 16) ** 2 : 0),
  'two batches': (hour) => (within(hour, 9, 11) || within(hour, 15, 17) ? 1 : within(hour, 7, 20) ? 0.3 : 0),
};

/** No two days are alike: the level has a standard deviation of 10%, and the start one of ten minutes. */
function weekOf(shape, seed) {
  const { normal } = createRandom(100 + seed);
  const values = Array.from({ length: DAYS }).flatMap(() => {
    const [level, late] = [PEAK_RATE * (1 + 0.1 * normal()), 10 * normal()];
    return Array.from({ length: DAY }, (_, minute) => level * shape((minute - late) / 60));
  });
  return { start: Date.UTC(2026, 0, 5), stepMs: 60_000, values };
}

it.for([
  ['office hours', '10m', 11],
  ['office hours', '30m', 12],
  ['one wave', '10m', 13],
  ['one wave', '30m', 14],
  ['two batches', '10m', 15],
  ['two batches', '30m', 16],
])(
  'on %s with a lead of %s, kills no task, waits less than a tuned queue-length autoscaler, and sleeps at zero',
  async ([shape, lead, seed], { annotate }) => {
    const workload = { trace: weekOf(SHAPES[shape], seed), taskTime: '30m', seed, warmup: `${WARMUP_DAYS}d` };
    const { setup, prescale } = await simulateQueue({ ...workload, ...POLICY, lead, predictor: auto() });
    const { waits, workerHours, killed, unstarted } = prescale.score;
    const trials = tuneQueueLength(setup);
    const peer = (of) => shortestWaitFor(trials, PEER_BUDGET * workerHours, of);
    const both = (of) => `${Math.round(waits[of] / 1000)} s against ${Math.round(peer(of) / 1000)} s`;
    await annotate(`${Math.round(workerHours)} worker-hours; mean ${both('meanMs')}; p95 ${both('p95Ms')}`);

    expect({ killed, unstarted }).toEqual({ killed: 0, unstarted: 0 });
    // The grid reaches well to both sides of our cost.
    expect(trials[0].score.workerHours).toBeLessThan(0.9 * workerHours);
    expect(trials.at(-1).score.workerHours).toBeGreaterThan(1.1 * workerHours);
    expect(waits.meanMs).toBeLessThan(peer('meanMs'));
    // Both may be zero.
    expect(waits.p95Ms).toBeLessThanOrEqual(peer('p95Ms'));
    const overnight = prescale.workers.filter((_, step) => step >= WARMUP_DAYS * DAY && step % DAY < 5 * 60);
    expect(Math.max(...overnight)).toBe(0);
  },
);
