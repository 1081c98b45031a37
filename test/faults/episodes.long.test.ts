import * as core from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { createEpisodes, playEpisodes } from './episodes.fixture.js';
import { coreWith } from './mutant.fixture.js';

const KINDS = ['wild', 'zero', 'partial', 'late', 'clock', 'store', 'unit'];
const SEEDS = Array.from({ length: Number(process.env.PRESCALE_EPISODES ?? 40) }, (_, seed) => seed);
const withKind = (kind) => SEEDS.filter((seed) => createEpisodes(seed).spells.some((spell) => spell.kind === kind));

/** A goal makes a run eight times as long. Unless a count is asked for, it gets few seeds that have every kind. */
const GOAL_SEEDS = process.env.PRESCALE_EPISODES ? SEEDS.filter((seed) => seed % 4 === 0) : seedsThatCover(KINDS);

function seedsThatCover(kinds) {
  if (kinds.length === 0) return [];
  const leftBy = (seed) => kinds.filter((kind) => !withKind(kind).includes(seed));
  const best = SEEDS.reduce((a, b) => (leftBy(b).length < leftBy(a).length ? b : a));
  return [best, ...seedsThatCover(leftBy(best))];
}

it.each(KINDS)('has episodes of the kind %s', (kind) => {
  expect(withKind(kind).length).toBeGreaterThan(2);
});

it.each(SEEDS)('is back at its usual cost, and has lost nothing, after the episodes of seed %i', async (seed) => {
  expect(await playEpisodes(core, seed)).toEqual([]);
});

it.each(GOAL_SEEDS)('does the same with a goal, for seed %i', async (seed) => {
  expect(await playEpisodes(core, seed, '1%')).toEqual([]);
});

const GUARDS = [
  {
    guard: 'the doubt about wild values',
    kind: 'wild',
    rule: 'cost',
    at: ['belief/screen.ts', 'Screen'],
    weaken: (Real) =>
      class extends Real {
        ceilingAt = () => Infinity;
      },
  },
  {
    guard: 'a new start after a change of unit',
    kind: 'unit',
    rule: 'cost',
    at: ['belief/era.ts', 'firstShown'],
    weaken: () => () => -Infinity,
  },
  {
    guard: 'the shelf',
    kind: 'clock',
    rule: 'lost',
    at: ['history/shelf.ts', 'shelve'],
    weaken: () => (shelf) => shelf,
  },
  {
    guard: 'the wait for a store',
    kind: 'store',
    rule: 'lost',
    at: ['snapshot/snapshot-keeper.ts', 'createSnapshotKeeper'],
    weaken: (real) => (store, name, mayBeShared) => {
      const keeper = real(store, name, mayBeShared);
      const asEmpty = (loaded) => (loaded === 'unreachable' ? 'nothing' : loaded);
      return { ...keeper, load: (moment, isKnown) => keeper.load(moment, isKnown).then(asEmpty) };
    },
  },
];

describe('the same episodes fail', () => {
  it.each(GUARDS)('without $guard', async ({ kind, rule, at, weaken }) => {
    const mutant = await coreWith(...at, weaken);
    let isCaught = false;
    for (const seed of withKind(kind)) {
      isCaught ||= (await playEpisodes(mutant, seed)).some((line) => line.includes(`: ${rule}`));
    }
    expect(isCaught).toBe(true);
  });
});
