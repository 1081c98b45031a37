import * as core from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { coreWith } from './mutant.fixture.js';
import { play } from './play.fixture.js';

const SCHEDULES = 1000;

it.each([0, 250, 500, 750])('holds every rule through the fault schedules from seed %i', async (first) => {
  const broken = [];
  for (let seed = first; seed < first + SCHEDULES / 4; seed++) broken.push(...(await play(core, seed)));
  expect(broken.slice(0, 10)).toEqual([]);
});

describe('the same schedules fail', () => {
  it.each([
    ['the maximum', 'limits', 'sizing/within-limits.ts', 'max: sizing.maxReplicas', 'max: Infinity'],
    ['the minimum', 'limits', 'sizing/within-limits.ts', 'min: sizing.minReplicas', 'min: 0'],
    ['the rate limit', 'rate', 'sizing/choose-count.ts', 'wanted > reachable', 'false'],
    ['the hold on missing data', 'fell on missing data', 'sizing/choose-count.ts', '!memory || !complete', '!memory'],
    ['the hold after a start', 'fell below', 'sizing/choose-count.ts', '!memory || !complete', '!complete'],
    [
      'the hold after an old snapshot',
      'fell',
      'stages/graduate.ts',
      'state && hasMissedTicks',
      'false && hasMissedTicks',
    ],
    ['the hold on a partial reading', 'fell', 'sizing/band.ts', "doubt?.kind !== 'partial'", 'true'],
    ["the check of a sample's age", 'fell', 'history/read-source.ts', 'if (ageMs > maxAgeMs)', 'if (false)'],
    ['the guard against a clock that jumps', 'fell', 'sizing/watched-time.ts', 'elapsedMs > 3 * intervalMs', 'false'],
    ['the retry of a failed predictor', 'no recovery', 'forecast/guarded-model.ts', 'history.last + wait', 'Infinity'],
  ])('without %s', async (_, rule, file, guard, replacement) => {
    const mutant = await coreWith(file, guard, replacement);
    let isCaught = false;
    for (let seed = 0; seed < SCHEDULES && !isCaught; seed++) {
      isCaught = (await play(mutant, seed)).some((line) => line.includes(rule));
    }
    expect(isCaught).toBe(true);
  });
});
