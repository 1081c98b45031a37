import { expect, it } from 'vitest';
import { servingCapacity } from './serving-capacity.js';

it('is 0 where over the share misses at any rate, although a trial of a few requests may be lucky', () => {
  const engine = { stepMs: 7, promptTokenMs: 0.03, outputTokenMs: 0.03, contextTokenMs: 3e-5, batch: 128 };
  const requests = { inputTokens: 16_000, outputTokens: 500, spread: 1.2 };
  const objective = { firstToken: '2.5s', perToken: '50ms' };
  expect(servingCapacity({ engine: { ...engine, cacheTokens: 4e5 }, objective, ...requests })).toBe(0);
});
