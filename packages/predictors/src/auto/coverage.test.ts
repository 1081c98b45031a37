import { expect, it } from 'vitest';
import { Coverage } from './coverage.js';

it.each([
  ['never', 100],
  ['always', 1000],
])('keeps a usable band after two months in which it was %s missed', (_, actual) => {
  const coverage = new Coverage(60_000, 0.95);
  for (let step = 0; step < 60 * 1440; step++) {
    const upper = step % 10 === 0 ? 140 : 110;
    coverage.score(actual, coverage.correct(upper, 100), upper, 100, 1);
  }
  for (const spread of [10, 40]) {
    const factor = (coverage.correct(100 + spread, 100) - 100) / spread;
    expect(factor).toBeGreaterThan(1 / 5);
    expect(factor).toBeLessThan(5);
  }
});
