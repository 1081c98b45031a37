import { expect, it } from 'vitest';
import { objectionTo } from './validate.js';

const at = (minutes, loss) => ({ horizonMs: minutes * 60_000, loss });

it.each([
  [{}, undefined],
  [{ loss: 1 }, 'no better'],
  [{ loss: NaN }, 'no better'],
  [{ horizons: [at(10, 0.5), at(60, 1.12)] }, 'worse at some horizon'],
  [{ horizons: [at(10, 0.5), at(240, 1.12)] }, undefined],
  [{ horizons: [at(10, 0.5), at(240, 1.25)] }, 'worse at some horizon'],
  [{ lossWithoutSides: 1.2 }, 'worse while the side signals are missing'],
])('objects to a gain of a tenth with %j: %s', (change, expected) => {
  const objection = objectionTo({ loss: 0.9, error: 0.9, horizons: [at(10, 0.9)], ...change });
  expect(objection).toEqual(expected && expect.stringContaining(expected));
});
