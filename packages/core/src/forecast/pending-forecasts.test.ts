import { expect, it } from 'vitest';
import { PendingForecasts } from './pending-forecasts.js';

it.each([
  [Float64Array, 29_000_000],
  [Float64Array, -7],
  [Float32Array, 0],
])('gives each forecast back at its step, in a %o from step %i', (type, first) => {
  const pending = new PendingForecasts(3, 2, type);
  const seen = [];
  for (let t = 0; t < 8; t++) {
    const at = pending.take(first + t);
    seen.push(at === undefined ? undefined : pending.values[at] + pending.values[at + 1]);
    pending.values.set([10 * t, t], pending.add(first + t + 3));
  }
  expect(seen).toEqual([undefined, undefined, undefined, 0, 11, 22, 33, 44]);
});

it('finds a forecast until it is taken, and never for another step', () => {
  const pending = new PendingForecasts(3, 1);
  const at = pending.add(5);
  expect([2, 8, 5, 5].map((step) => pending.find(step))).toEqual([undefined, undefined, at, at]);
  expect([8, 5, 5].map((step) => pending.take(step))).toEqual([undefined, at, undefined]);
});

it('goes on from its values', () => {
  const pending = new PendingForecasts(3, 1);
  pending.values[pending.add(5)] = 42;
  const restored = new PendingForecasts(3, 1, pending.values.slice());
  expect(restored.values[restored.take(5)]).toBe(42);
});
