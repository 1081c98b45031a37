import { expect, it } from 'vitest';
import { resolveSizing } from '../options/sizing-options.js';
import { horizonsFor, modelSpecFor } from './horizons.js';

const MINUTE = 60_000;

it.each([
  [{ lead: '30s' }, 1, [2, 5]],
  [{ lead: '10m' }, 1, [5, 10, 15]],
  [{ lead: '12m' }, 1, [5, 10, 15]],
  [{ lead: '30m' }, 1, [10, 20, 30, 35]],
  [{ lead: '30m', releaseAfter: '0s' }, 1, [5, 10, 15, 20, 25, 30, 35]],
  [{ lead: '30m', maxReplicas: 1000 }, 1, [10, 20, 30, 35, 45, 60]],
  [{ lead: '15m' }, 10, [10, 20, 30]],
  [{ lead: '6h', releaseAfter: '5m' }, 1, [45, 90, 135, 180, 225, 270, 315, 360, 365]],
])('forecasts %j at a step of %i minutes for %j minutes ahead', (options, step, minutes) => {
  const horizons = horizonsFor(resolveSizing({ maxReplicas: 50, ...options }), step * MINUTE);
  expect(horizons.map((ms) => ms / MINUTE)).toEqual(minutes);
});

it('always asks for the quantile that bursts are told by', () => {
  expect(modelSpecFor(resolveSizing({ quantile: 0.5 }), MINUTE).quantiles).toEqual([0.5, 0.8, 0.95]);
});
