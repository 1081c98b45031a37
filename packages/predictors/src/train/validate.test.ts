import { expect, it } from 'vitest';
import { objectionTo } from './validate.js';

it.each([
  [{}, undefined],
  [{ loss: 1 }, 'no better'],
  [{ loss: NaN }, 'no better'],
  [{ horizons: [{ loss: 0.5 }, { loss: 1.2 }] }, 'worse at some horizon'],
  [{ lossWithoutSides: 1.2 }, 'worse while the side signals are missing'],
])('objects to a gain of a tenth with %j: %s', (change, expected) => {
  const objection = objectionTo({ loss: 0.9, error: 0.9, horizons: [{ loss: 0.9 }], ...change });
  expect(objection).toEqual(expected && expect.stringContaining(expected));
});
