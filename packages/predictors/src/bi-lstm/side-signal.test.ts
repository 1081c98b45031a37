import { expect, it } from 'vitest';
import { PER_SIDE } from './shape.js';
import { SideSignal } from './side-signal.js';

it('keeps its terms in proportion when a signal wakes after a week at zero', () => {
  const wakes = 7 * 1440;
  const series = { at: (step) => (step < 100 || step >= wakes ? 25 : 0) };
  const side = new SideSignal('errors', 60_000);
  for (let step = 0; step < wakes; step++) side.push(step, series, step);
  const terms = new Float32Array(PER_SIDE);
  side.describe(series, wakes, 1, terms, 0);
  expect(Math.max(...terms)).toBeGreaterThan(10);
  expect(Math.max(...terms)).toBeLessThan(250);
});
