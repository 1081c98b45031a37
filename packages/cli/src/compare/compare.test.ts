import { simulateCounts, createRandom } from '@prescale/core/simulate';
import { describe, expect, it } from 'vitest';
import { frontier, replicasFor } from './curve.js';
import { createScorer } from './scorer.js';

const MINUTE = 60_000;
const setupOf = (values, lead, warmup) => ({
  trace: { start: 0, stepMs: MINUTE, values },
  ...{ capacityPerReplica: 2, leadMs: lead * MINUTE, warmupMs: warmup * MINUTE },
});

describe('the quick scorer', () => {
  it.each([0.5, 1, 7, 30, 900])("agrees with the simulator's own, at a lead of %d minutes", (lead) => {
    const { uniform } = createRandom(lead * 2);
    const values = Array.from({ length: 500 }, () => (uniform() < 0.05 ? NaN : 40 * uniform()));
    const desired = Int32Array.from(values, () => 25 * uniform());
    const setup = setupOf(values, lead, 100);
    const { replicas, unserved } = simulateCounts(setup, desired).score;
    const point = createScorer(setup, { from: 100, to: 500 })(desired);
    expect(point).toEqual({ replicas: expect.closeTo(replicas, 9), unserved: expect.closeTo(unserved, 9) });
  });
});

describe('a curve', () => {
  const point = (replicas, unserved) => ({ replicas, unserved });
  const curve = frontier([point(20, 0.001), point(15, 0.2), point(10, 0.1), point(25, 0.001)], (one) => one);

  it('leaves out what another setting beats', () => expect(curve).toEqual([point(10, 0.1), point(20, 0.001)]));

  it('is read between its settings, at its cheapest above them, and not at all below', () => {
    expect([0.01, 0.5, 0.0001].map((unserved) => replicasFor(curve, unserved))).toEqual([
      expect.closeTo(15, 3),
      10,
      undefined,
    ]);
  });
});
