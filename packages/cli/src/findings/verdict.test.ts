import { expect, it } from 'vitest';
import { choose } from './choose.js';
import { defaultWarmup } from './period.js';

// Each run is its GPU-hours, and the percentage that it missed.
it.each([
  ['saves', 'ours', [1000, 0.5], [700, 0.9], [800, 1]],
  ['saves', 'ours', [1000, 0.5], [810, 0.2], [800, 1]],
  ['serves', 'ours', [600, 4], [700, 1.05], [800, 1]],
  ['serves', 'ours', [700, 0.9], [700, 0.4], [800, 1]],
  ['retune', 'plain', [1000, 0.5], [800, 1], [800, 1]],
  ['retune', 'plain', [600, 4], [500, 1.5], [800, 1]],
  ['keep', 'today', [710, 0.5], [700, 0.9], [800, 1]],
  ['unmet', 'ours', [600, 4], [700, 2], [800, 3]],
  ['unmet', 'ours', [900, 4], [700, 3.9], [950, 3.8]],
  ['unmet', 'today', [600, 4], [700, 3.9], [800, 3.9]],
])('for a goal of 1%% is %s, and proposes %s, given today %j, ours %j and the plain %j', (kind, id, ...figures) => {
  const runs = ['today', 'ours', 'plain'].map((id, i) => [
    id,
    { id, gpuHours: figures[i][0], replicas: 1, unserved: figures[i][1] / 100 },
  ]);
  expect(choose(Object.fromEntries(runs), { unserved: 0.01 })).toMatchObject({ kind, run: { id } });
});

it.each([
  [7, '2d'],
  [10, '3d'],
  [14, '7d'],
  [20, '6d'],
  [28, '7d'],
])('warms up on %i days for %s', (days, warmup) => {
  expect(defaultWarmup({ values: Array(24 * days), stepMs: 3_600_000 })).toBe(warmup);
});
