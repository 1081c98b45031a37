import * as core from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { coreWith } from './mutant.fixture.js';
import { play } from './play.fixture.js';

const SCHEDULES = Number(process.env.PRESCALE_SCHEDULES ?? 1000);
const AT_A_TIME = 250;
const FIRSTS = Array.from({ length: Math.ceil(SCHEDULES / AT_A_TIME) }, (_, i) => i * AT_A_TIME);

it.each(FIRSTS)('holds every rule through the fault schedules from seed %i', async (first) => {
  const broken = [];
  for (let seed = first; seed < Math.min(SCHEDULES, first + AT_A_TIME); seed++)
    broken.push(...(await play(core, seed)));
  expect(broken.slice(0, 10)).toEqual([]);
});

/** For a step whose third argument is the sizing. */
const sizedWith = (change) => (real) => (first, second, sizing) => real(first, second, { ...sizing, ...change });

const GUARDS = [
  {
    guard: 'the maximum',
    rule: 'limits',
    at: ['sizing/within-limits.ts', 'withinLimits'],
    weaken: sizedWith({ maxReplicas: Infinity }),
  },
  {
    guard: 'the minimum',
    rule: 'limits',
    at: ['sizing/within-limits.ts', 'withinLimits'],
    weaken: sizedWith({ minReplicas: 0 }),
  },
  {
    guard: 'the rate limit',
    rule: 'rate',
    at: ['sizing/choose-count.ts', 'chooseCount'],
    weaken: sizedWith({ scaleUpPerMinute: 1e6, burstScaleUpPerMinute: 1e6 }),
  },
  {
    guard: 'the hold on missing data',
    rule: 'fell on missing data',
    at: ['sizing/read-plan.ts', 'readPlan'],
    weaken: (real) => (plan, sizing) => ({ ...real(plan, sizing), complete: true }),
  },
  {
    guard: 'the hold after a start',
    rule: 'fell below',
    at: ['sizing/choose-count.ts', 'chooseCount'],
    weaken: (real) => (memory, input, sizing) =>
      real(memory ?? { requested: input.capacity.requested, allowance: Infinity, needed: [] }, input, sizing),
  },
  {
    guard: 'the hold after an old snapshot',
    rule: 'fell',
    at: ['sizing/watched-time.ts', 'hasMissedTicks'],
    weaken: () => () => false,
  },
  {
    guard: 'the hold on a partial reading',
    rule: 'fell',
    at: ['sizing/band.ts', 'isWhole'],
    weaken: (real) => (demand) => real({ ...demand, doubt: undefined }),
  },
  {
    guard: "the check of a sample's age",
    rule: 'fell',
    at: ['history/read-source.ts', 'readSource'],
    weaken: (real) => (name, source, frame, calls) => real(name, { ...source, maxAgeMs: Infinity }, frame, calls),
  },
  {
    guard: 'the guard against a clock that jumps',
    rule: 'fell',
    at: ['sizing/watched-time.ts', 'watchedSince'],
    weaken: (real) => (previous, frame) => real(previous, frame.resumed ? frame : { ...frame, intervalMs: Infinity }),
  },
  {
    guard: 'the retry of a failed predictor',
    rule: 'no recovery',
    at: ['forecast/guarded-model.ts', 'GuardedModel'],
    weaken: (Real) =>
      class extends Real {
        startsAnew = (history) => !this.failure && super.startsAnew(history);
      },
  },
];

describe('the same schedules fail', () => {
  it.each(GUARDS)('without $guard', async ({ rule, at, weaken }) => {
    const mutant = await coreWith(...at, weaken);
    let isCaught = false;
    for (let seed = 0; seed < SCHEDULES && !isCaught; seed++) {
      isCaught = (await play(mutant, seed)).some((line) => line.includes(rule));
    }
    expect(isCaught).toBe(true);
  });

  it('and pass with a guard that is put back as it was', async () => {
    const copy = await coreWith('sizing/choose-count.ts', 'chooseCount', (real) => real);
    for (let seed = 0; seed < 20; seed++) expect(await play(copy, seed)).toEqual([]);
  });
});
