import { expect, it } from 'vitest';
import { parseQuantity } from './index.js';

it.each([
  ['2', 2],
  [0.5, 0.5],
  ['7910m', 7.91],
  ['.5Gi', 2 ** 29],
  ['28928140Ki', 28_928_140 * 1024],
  ['1k', 1000],
  ['129M', 129e6],
  ['129e6', 129e6],
  ['1E3', 1000],
  ['1E', 1e18],
  ['1Ei', 2 ** 60],
  ['250000u', 0.25],
])('reads %j as %d', (quantity, amount) => {
  expect(parseQuantity(quantity)).toBe(amount);
});

it.each(['', 'Gi', '16GB', '1K', '1 Gi', '1e999', NaN])('refuses %j', (quantity) => {
  expect(() => parseQuantity(quantity)).toThrow('is not a quantity');
});
