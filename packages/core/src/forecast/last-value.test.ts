import { expect, it } from 'vitest';
import { createHistory } from '../history/create-history.js';
import { lastValue } from './last-value.js';

it('does not take one spike for the noise of the day that follows', () => {
  const wobble = (t) => 1 + 0.03 * Math.sin(t * t);
  const values = Array.from({ length: 1440 }, (_, t) => (t >= 360 && t < 405 ? 300 : 100) * wobble(t));
  const spec = { stepMs: 60_000, horizonsMs: [45 * 60_000], quantiles: [0.5, 0.98], timezone: 'UTC' };
  const [[median, far]] = lastValue().create(spec).forecast(createHistory({ values })).values;
  expect(far / median).toBeGreaterThan(1.03);
  expect(far / median).toBeLessThan(1.25);
});

it('has a band within its first hour', () => {
  const values = Array.from({ length: 40 }, (_, t) => 100 + 10 * Math.sin(t * t));
  const spec = { stepMs: 60_000, horizonsMs: [10 * 60_000], quantiles: [0.5, 0.95], timezone: 'UTC' };
  const [[median, upper]] = lastValue().create(spec).forecast(createHistory({ values })).values;
  expect(upper / median).toBeGreaterThan(1.05);
});
