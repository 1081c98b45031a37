import { expect, it } from 'vitest';
import { PastErrors } from './past-errors.js';

it.each([
  [0, 0],
  [11, 9],
  [96, 85],
  [119, 85],
  [120, 107],
  [1200, 1141],
  [1223, 1141],
])('after %i rising errors, takes the margin from those of its last renewal: %i', (count, margin) => {
  const errors = new PastErrors([0.5, 0.9]);
  for (let error = 0; error < count; error++) errors.add(error);
  expect(errors.margins).toEqual([0, margin]);
});
