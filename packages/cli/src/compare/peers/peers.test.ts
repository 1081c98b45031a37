import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { replicasFor } from '../curve.js';
import { fixed } from './fixed.js';
import { PEERS } from './index.js';
import { oracle } from './oracle.js';
import { attemptsOf, curveOf, dailyDemand, termsOf } from './peers.fixture.js';

const stepMs = 5 * MINUTE_MS;
const DAY = DAY_MS / stepMs;
const demand = dailyDemand(6, stepMs);
const terms = termsOf(demand, { stepMs, warmupMs: DAY_MS });
const rivals = PEERS.filter((peer) => peer !== oracle).map((peer) => [peer.id, peer] as const);

describe.each(PEERS.map((peer) => [peer.id, peer] as const))('%s', (_, peer) => {
  it('has a curve from a tenth unserved to nearly none', () => {
    const curve = curveOf(peer, terms);
    expect(curve[0].unserved).toBeGreaterThan(0.1);
    expect(curve.at(-1).unserved).toBeLessThan(1e-4);
  });

  it.each([
    ['a wave', demand.subarray(0, 3 * DAY), {}],
    ['one step', [35], {}],
    ['no demand', Array(50).fill(0), { minReplicas: 0 }],
    ['gaps at both ends', [NaN, NaN, 30, 1e12, 0, NaN], {}],
    ['steps of a second', demand.subarray(0, 200), { stepMs: SECOND_MS }],
    ['steps of a day', demand.subarray(0, 20), { stepMs: DAY_MS }],
    ['a lead longer than a day', demand.subarray(0, 99), { stepMs: HOUR_MS, leadMs: 30 * HOUR_MS }],
  ])("keeps within the user's limits on %s", (_, values, changes) => {
    const limited = termsOf(values, { stepMs, minReplicas: 20, maxReplicas: 40, ...changes });
    const counts = attemptsOf(peer, limited).map(({ desired }) => desired.sort());
    expect(Math.min(...counts.map((sorted) => sorted[0]))).toBeGreaterThanOrEqual(limited.minReplicas);
    expect(Math.max(...counts.map((sorted) => sorted.at(-1)))).toBeLessThanOrEqual(40);
    expect(counts.length).toBeGreaterThan(0);
  });
});

describe.each(rivals)('%s', (_, peer) => {
  it('does not look ahead', () => {
    // In reverse, the future has the same quantiles, so the same settings are tried.
    const now = 4 * DAY + 100;
    const changed = demand.slice();
    changed.subarray(now).reverse();
    const [before, after] = [demand, changed].map((values) => attemptsOf(peer, termsOf(values, { stepMs })));
    const past = (attempts) => attempts.map(({ settings, desired }) => [settings, desired.slice(0, now).join()]);
    expect(past(after)).toEqual(past(before));
  });

  it('never falls in a gap', () => {
    const [from, to] = [4 * DAY + 120, 4 * DAY + 180];
    const falls = attemptsOf(peer, termsOf(demand.slice().fill(NaN, from, to), { stepMs })).filter(({ desired }) =>
      desired.subarray(from, to).some((count, t) => count < desired[from + t - 1]),
    );
    expect(falls.map(({ settings }) => settings)).toEqual([]);
  });

  it('never beats the oracle', () => {
    const bound = curveOf(oracle, terms);
    const better = curveOf(peer, terms).filter(
      ({ replicas, unserved }) => unserved < 0.2 && replicas < replicasFor(bound, unserved),
    );
    expect(better).toEqual([]);
  });
});

it('tries every size of a small fixed fleet, and a large one closely', () => {
  const sizes = (scale) => attemptsOf(fixed, termsOf([scale, 6 * scale, 3 * scale])).map(({ desired }) => desired[0]);
  expect(sizes(1)).toEqual([1, 2, 3, 4, 5, 6]);

  const large = termsOf(demand, { stepMs, capacityPerReplica: 0.02 });
  const curve = curveOf(fixed, large);
  const total = demand.reduce((sum, value) => sum + value);
  for (const replicas of [2500, 3500, 4500]) {
    const unserved = demand.reduce((sum, value) => sum + Math.max(0, value - 0.02 * replicas), 0) / total;
    expect(Math.abs(replicasFor(curve, unserved) / replicas - 1)).toBeLessThan(0.005);
  }
});
