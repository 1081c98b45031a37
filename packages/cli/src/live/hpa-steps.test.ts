import { expect, it } from 'vitest';
import { changesTo, highestTarget } from './hpa-steps.js';

const [spec, metric] = [{ averageValue: 6 }, { name: 'duty_cycle', field: 'averageValue', value: 80 }];

it('raises no target past 100% of a metric that is a percentage', () => {
  expect(highestTarget({ spec, metric }, 10)).toBe(0.75);
  expect(highestTarget({ spec, metric: { ...metric, name: 'requests' } }, 10)).toBe(1);
});

it.each([
  [{ metric }, /from 60% to 75% .* target.averageValue of "duty_cycle" from 80 to 100\.$/],
  [{ isAssumed: true }, /^Set your HPA's target to 75% .* target.averageValue of 7.5, in the demand's unit/],
  [
    { isAssumed: true, foreign: ['"gpu"'] },
    /scales on "gpu".* replace that with the demand itself, at a target.averageValue of 7.5/,
  ],
])('quotes only what the HPA is known to have, given %j', (known, step) => {
  expect(changesTo({ spec, ...known }, { averageValue: 7.5 }, 10)).toEqual([expect.stringMatching(step)]);
});
