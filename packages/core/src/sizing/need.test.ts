import { expect, it } from 'vitest';
import { needFor } from './need.js';

const band = (spread) => ({ median: 9, spread, toOrder: spread, toRelease: spread, drift: 0, present: 1 });

it('orders no less for a band that is wider than usual, under a negative margin', () => {
  const orderFor = (spread) => needFor(band(spread), { margin: -1, usualSpread: 0.1 }).order;
  expect(orderFor(0.05)).toBeCloseTo(2.95 ** 2);
  expect(orderFor(0.1)).toBeCloseTo(2.9 ** 2);
  expect(orderFor(0.5)).toBe(orderFor(0.1));
});
