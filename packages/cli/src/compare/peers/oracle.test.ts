import { MINUTE_MS } from '@prescale/core';
import { simulateOracle } from '@prescale/core/internal';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { oracle, worthHavingReady } from './oracle.js';
import { attemptsOf, dailyDemand, termsOf } from './peers.fixture.js';
import { orderedAhead } from './recent-max.js';

it('finds counts that no others beat', () => {
  const needs = fc.array(
    fc.nat(16).map((quarters) => quarters / 4),
    { minLength: 5, maxLength: 5 },
  );
  const check = (wanted, lead, penalty) => {
    // An idle opening leaves time to boot for the first demand.
    const demand = Float64Array.of(0, 0, 0, ...wanted);
    const costOf = (orders) =>
      demand.reduce((cost, need, t) => {
        const ready = t < lead ? 0 : Math.min(...orders.slice(t - lead, t));
        return cost + orders[t] + penalty * Math.max(0, need - ready);
      }, 0);
    let least = Infinity;
    for (let code = 0; code < 5 ** 5; code++) {
      const ready = Int32Array.from(demand, (_, t) => (t < 3 ? 0 : Math.floor(code / 5 ** (t - 3)) % 5));
      least = Math.min(least, costOf(ready.map((_, t) => Math.max(0, ...ready.slice(t + 1, t + 1 + lead)))));
    }
    expect(costOf(orderedAhead(worthHavingReady(demand, lead, penalty), lead))).toBeCloseTo(least, 9);
  };
  const penalties = fc.constantFrom(1.001, 1.5, 2, 3, 10);
  fc.assert(fc.property(needs, fc.integer({ min: 1, max: 3 }), penalties, check), { seed: 1, numRuns: 40 });
});

it("ends at core's oracle, which serves everything", () => {
  const terms = termsOf(dailyDemand(1).fill(NaN, 100, 130), { leadMs: 7 * MINUTE_MS });
  expect(attemptsOf(oracle, terms).at(-1).desired).toEqual(simulateOracle(terms.setup).desired);
});
