import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MINUTE } from '../rig.fixture.js';
import { simulateCounts, simulate } from './index.js';
import { simulateOracle } from '../internal/index.js';
import { HpaController } from '../hpa/hpa-controller.js';

const traceOf = (values) => ({ start: 0, stepMs: MINUTE, values });
const setupOf = (values, leadMs, warmupMs = 0) => ({
  trace: traceOf(values),
  capacityPerReplica: 10,
  leadMs,
  warmupMs,
});
const counts = fc.array(fc.nat(9), { minLength: 1, maxLength: 40, size: 'max' });
const leads = fc.integer({ min: 1, max: 6 * MINUTE });

describe('the fleet', () => {
  it('has ready the least that was desired over the lead', () => {
    const check = (desired, leadMs) => {
      const steps = Math.ceil(leadMs / MINUTE);
      const least = desired.map((_, t) => Math.min(...desired.slice(Math.max(0, t - steps), Math.max(1, t))));
      expect([...simulateCounts(setupOf(desired, leadMs), Int32Array.from(desired)).ready]).toEqual(least);
    };
    fc.assert(fc.property(counts, leads, check), { seed: 1, numRuns: 300 });
  });

  it('bills booting replicas and gaps, and scores no warm-up', () => {
    // After the first step, 1, 3, 3 and 3 are billed, and 1, 1, 3 and 3 are ready.
    const { score } = simulateCounts(setupOf([99, 10, 30, NaN, 40], 2 * MINUTE, MINUTE), Int32Array.of(1, 3, 3, 3, 2));
    expect(score).toEqual({
      steps: 4,
      replicas: 2.5,
      replicaHours: 10 / 60,
      unserved: 3 / 8,
      utilization: 5 / 7,
      startsPerHour: 30,
    });
  });
});

it('has an oracle that serves everything, and could not with one replica fewer at any step', () => {
  const check = (needs, leadMs) => {
    const setup = setupOf(
      needs.map((need) => 10 * need),
      leadMs,
    );
    const { desired, score } = simulateOracle(setup, { minReplicas: 0 });
    expect(score.unserved).toBe(0);
    for (const [t, count] of desired.entries()) {
      if (count > 0) expect(simulateCounts(setup, desired.with(t, count - 1)).score.unserved).toBeGreaterThan(0);
    }
  };
  fc.assert(fc.property(counts, leads, check), { seed: 1 });
});

describe('the HPA', () => {
  function syncs(spec, current, totals) {
    const hpa = new HpaController({ averageValue: 10, ...spec });
    return totals.map((total, i) => (current = hpa.sync(i * 15_000, current, total)));
  }
  const slowly = { scaleUp: { policies: [{ type: 'Pods', value: 2, periodSeconds: 30 }] } };

  it.each([
    ['holds within its tolerance', {}, 4, [43, 45], [4, 5]],
    ['doubles without a behavior', {}, 1, [200, 200, 200, 200], [4, 8, 16, 20]],
    ['follows the default behavior', { behavior: {} }, 1, [200, 200, 200], [5, 10, 20]],
    ["counts a policy's period", { behavior: slowly }, 1, [200, 200, 200], [3, 3, 5]],
    ['holds while its metric fails', {}, 6, Array(30).fill(NaN), Array(30).fill(6)],
    ['jumps into its bounds', { maxReplicas: 5 }, 9, [200], [5]],
    ['leaves a workload at zero alone', {}, 0, [200], [0]],
  ])('%s', (_, spec, current, totals, expected) => expect(syncs(spec, current, totals)).toEqual(expected));

  it.each([{}, { behavior: {} }])('with %j waits 300 s, then falls in one step', (spec) => {
    expect(syncs(spec, 20, [200, ...Array(20).fill(50)])).toEqual([...Array(20).fill(20), 5]);
  });
});

describe('simulate', () => {
  const trace = traceOf([70, 70, NaN, 140, 140]);

  it('runs the loop beside the HPA and the oracle', async () => {
    const { prescale, hpa, oracle } = await simulate({ trace, capacityPerReplica: 10, lead: '1m' });
    expect([...prescale.desired]).toEqual([10, 10, 10, 20, 20]);
    expect([...prescale.forecast]).toEqual([70, 70, 70, 140, 140]);
    expect([...hpa.desired]).toEqual([10, 10, 10, 20, 20]);
    expect([...oracle.desired]).toEqual([7, 1, 14, 14, 1]);
  });

  it('can be aborted', async () => {
    await expect(simulate({ trace, capacityPerReplica: 10, signal: AbortSignal.abort('enough') })).rejects.toBe(
      'enough',
    );
  });
});
