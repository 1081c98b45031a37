import { expect, it } from 'vitest';
import { createDescent } from './descent.js';

function descentAfter(...sightings: [floor: number, now: number][]) {
  const descent = createDescent(20, 30);
  for (const [floor, now] of sightings) descent.saw(floor, now);
  return descent;
}

it('allows a share of the floor, and at least one replica', () => {
  expect([20, 11, 2].map((floor) => descentAfter([floor, 0]).allowance(0))).toEqual([4, 3, 1]);
});

it('waits after a fall, and saves no steps up', () => {
  const descent = descentAfter([25, 0], [20, 100]);
  expect([129, 130, 1000].map((now) => descent.allowance(now))).toEqual([0, 4, 4]);
});

it('does not wait after a rise, or after a write that changed nothing', () => {
  expect(descentAfter([10, 0], [20, 1], [20, 2]).allowance(2)).toBe(4);
});

it('waits no longer than usual when the clock is set back', () => {
  const descent = descentAfter([25, 1000], [20, 1000], [20, 0]);
  expect([29, 30].map((now) => descent.allowance(now))).toEqual([0, 4]);
});
