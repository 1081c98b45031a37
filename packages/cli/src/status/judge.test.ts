import { expect, it } from 'vitest';
import { judge } from './judge.js';

/** Without prescale, it costs 100 and misses `theirs` percent. */
function standing(cost, ours, theirs, { goal, days = 7, mode = 'shadow', source = 'read' } = {}) {
  const sides = { withPrescale: { gpuHours: cost, missed: ours }, without: { gpuHours: 100, missed: theirs } };
  const account = { countedMs: days * 86_400_000, demand: 100, ...sides };
  return {
    mode,
    decision: { goal: goal && { share: goal / 100 } },
    ledger: { [mode]: account, baseline: { kind: 'autoscaler', source } },
  };
}

it('does not let a good account hide that the demand has gone missing', () => {
  expect(judge({ ...standing(80, 1, 1), demands: { demand: { missing: 'no series' } } })).toBe('blind');
});

it.each([
  ['helps', 80, 1, 1],
  ['helps', 101, 0.5, 1],
  ['helps', 80, 0.9, 0, { goal: 1 }],
  ['helps', 110, 0.9, 3, { goal: 1 }],
  ['buys', 110, 0, 3],
  ['buys', 110, 2, 3, { goal: 1 }],
  ['skimps', 80, 2, 0, { goal: 1 }],
  ['even', 101, 0.01, 0.03],
  ['hurts', 110, 0.1, 0.9, { goal: 1 }],
  ['hurts', 100, 2, 1],
  ['saves', 80, undefined, undefined],
  ['spends', 120, undefined, undefined],
  ['early', 50, 0, 9, { days: 0.9 }],
  ['unsure', 50, 0, 9, { mode: 'active', source: 'assumed' }],
  ['idle', 50, 0, 9, { mode: 'paused' }],
])('it %s at a cost of %d, with misses of %s against %s', (finding, ...figures) => {
  expect(judge(standing(...figures))).toBe(finding);
});
