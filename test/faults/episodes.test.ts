import * as core from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { createEpisodes, playEpisodes } from './episodes.fixture.js';
import { coreWith } from './mutant.fixture.js';

const SEEDS = Array.from({ length: Number(process.env.PRESCALE_EPISODES ?? 40) }, (_, seed) => seed);
const withKind = (kind) => SEEDS.filter((seed) => createEpisodes(seed).spells.some((spell) => spell.kind === kind));

it('has episodes of every kind', () => {
  for (const kind of ['wild', 'zero', 'partial', 'late', 'clock', 'store', 'unit']) {
    expect(withKind(kind).length, kind).toBeGreaterThan(2);
  }
});

it.each(SEEDS)('is back at its usual cost, and has lost nothing, after the episodes of seed %i', async (seed) => {
  expect(await playEpisodes(core, seed)).toEqual([]);
});

it.each(SEEDS.filter((seed) => seed % 4 === 0))('does the same with a goal, for seed %i', async (seed) => {
  expect(await playEpisodes(core, seed, '1%')).toEqual([]);
});

describe('the same episodes fail', () => {
  it.each([
    ['the doubt about wild values', 'wild', 'cost', 'belief/screen.ts', 'const WILD = 2', 'const WILD = Infinity'],
    ['a new start after a change of unit', 'unit', 'cost', 'belief/era.ts', 'i < 0 ?', 'true ?'],
    ['the shelf', 'clock', 'lost', 'history/shelf.ts', 'ring.values.length === 0', 'true'],
    [
      'the wait for a store',
      'store',
      'lost',
      'snapshot/snapshot-keeper.ts',
      "'nothing' : 'unreachable'",
      "'nothing' : 'nothing'",
    ],
  ])('without %s', async (_, kind, rule, file, guard, replacement) => {
    const mutant = await coreWith(file, guard, replacement);
    let isCaught = false;
    for (const seed of withKind(kind)) {
      isCaught ||= (await playEpisodes(mutant, seed)).some((line) => line.includes(`: ${rule}`));
    }
    expect(isCaught).toBe(true);
  });
});
