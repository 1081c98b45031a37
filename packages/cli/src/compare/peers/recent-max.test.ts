import fc from 'fast-check';
import { expect, it } from 'vitest';
import { orderedAhead, RecentMax } from './recent-max.js';

it('gives the largest of the last few counts', () => {
  const check = (counts, span) => {
    const recent = new RecentMax(span);
    const expected = counts.map((_, t) => Math.max(...counts.slice(Math.max(0, t + 1 - span), t + 1)));
    expect(counts.map((count) => recent.push(count))).toEqual(expected);
  };
  const counts = fc.array(fc.integer({ min: -5, max: 5 }), { maxLength: 40, size: 'max' });
  fc.assert(fc.property(counts, fc.integer({ min: 1, max: 8 }), check), { seed: 1, numRuns: 300 });
});

it('orders a lead early', () => {
  expect([...orderedAhead(Int32Array.of(2, 1, 1, 1, 5, 1, 1), 2)]).toEqual([2, 1, 5, 5, 1, 1, 0]);
});
