import { expect, it } from 'vitest';
import { IdealHpa } from './ideal-hpa.js';

it.each([
  ['holds within its tolerance', 4, [43, 45], [4, 5]],
  ['rises at once, and falls in one step after its window', 1, [200, 50, 50, 50], [20, 20, 20, 5]],
  // A Pods metric counts the two that are Pending as 0, which comes to the same total.
  ['wants 6 when two pods of four report 30', 4, [30 + 30], [6]],
])('%s', (_, current, totals, expected) => {
  const hpa = new IdealHpa(10, 3);
  expect(totals.map((total) => (current = hpa.sync(current, total)))).toEqual(expected);
});
