import { DAY_MS, MINUTE_MS } from '@prescale/core';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadHistory } from './history.js';

const timesOf = ({ from, to, stepMs }) =>
  Array.from({ length: Math.max(0, Math.floor((to - from) / stepMs) + 1) }, (_, step) => from + step * stepMs);

const pageOf = (page, count) => ({
  vet: (samples) => samples,
  series: Array.from({ length: count }, (_, pod) => ({
    labels: { pod: `${pod}` },
    samples: timesOf(page).map((time) => ({ time, value: time })),
  })),
});

it('gives every step of any range once, in order', () => {
  const steps = fc.integer({ min: -1, max: 12_000 });
  return fc.assert(
    fc.asyncProperty(fc.nat(), steps, fc.integer({ min: 2, max: 2 * DAY_MS }), async (from, steps, stepMs) => {
      const range = { from, to: from + steps * stepMs + 1, stepMs };
      const samples = await loadHistory(range, undefined, async (page) => pageOf(page, 1));
      expect(samples.map(({ value }) => value).join()).toBe(timesOf(range).join());
    }),
    { numRuns: 30 },
  );
});

it('makes pages shorter as the series grow in number, so that none takes long to parse', async () => {
  const points = [];
  await loadHistory({ from: 0, to: 2 * DAY_MS, stepMs: MINUTE_MS }, 'sum', async (page) => {
    points.push(timesOf(page).length * 80);
    return pageOf(page, 80);
  });
  expect(Math.max(...points)).toBe(10_000);
});
