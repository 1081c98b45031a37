import { DAY_MS } from '@prescale/core';
import { simulateServingHpa } from '@prescale/core/simulate';
import { describe, expect, it } from 'vitest';
import { recordedDays } from '../recorded.fixture.js';
import { createArena } from '../world/arena.js';
import { playRivals } from './play-rivals.js';
import { rivalsIn } from './rivals.js';

const BOUNDS = { minReplicas: 1, maxReplicas: 100, timezone: 'UTC' };
const { setup } = recordedDays({ days: 2, warmupMs: DAY_MS });
const all = (tokens) => setup.trace.values.map(() => tokens);
const trace = { ...setup.trace, inputTokens: all(1500), outputTokens: all(1200), cachedTokens: all(300) };
const arena = createArena({ ...setup, trace }, 0.01);

describe('the rivals', () => {
  it('decide nothing from what is yet to come', () => {
    const cut = 420;
    // The same requests come in another order, so the same settings are tried.
    const values = trace.values.slice();
    values.subarray(cut).reverse();
    const other = { ...arena, setup: { ...arena.setup, trace: { ...trace, values } } };
    const countsIn = (world) =>
      rivalsIn(world, BOUNDS).map((rival) => {
        const some = [...rival.candidates()].filter((_, i) => i % 97 === 1);
        return some.map(({ create }) => {
          const [next, seen] = [create(), world.setup.trace.values];
          let count = 2;
          return Array.from(seen, (rate, t) => (count = next(30 * rate, count, count, t)));
        });
      });
    const [ours, theirs] = [countsIn(arena), countsIn(other)];
    const before = (counts) => counts.map((runs) => runs.map((run) => run.slice(0, cut).join()));
    expect(before(theirs)).toEqual(before(ours));
    expect(theirs.flat().join()).not.toBe(ours.flat().join());
  });

  it('have a tuned HPA that is about as good as the best of a grid that was all played', async () => {
    const outcomes = await playRivals(arena, rivalsIn(arena, BOUNDS).slice(0, 2), 0.01, () => {});
    const scores = [3, 4, 5].flatMap((minReplicas) =>
      [8, 10, 12, 14, 17].map((averageValue) => simulateServingHpa(arena.setup, { minReplicas, averageValue }).score),
    );
    const cheapest = (some) => Math.min(...some.filter(({ missed }) => missed <= 0.01).map(({ replicas }) => replicas));
    expect(cheapest(scores)).toBeLessThan(Infinity);
    expect(cheapest(outcomes.map(({ tuned }) => tuned.played.score))).toBeLessThan(1.04 * cheapest(scores));
  });

  it('are left unplayed when plays are dear, but for the plain ones', async () => {
    const rivals = rivalsIn(arena, BOUNDS).filter(({ id }) => ['fixed', 'dynamo-kalman'].includes(id));
    const outcomes = await playRivals({ ...arena, effort: 1e9 }, rivals, 0.01, () => {});
    expect(outcomes.map(({ rival, tuned }) => [rival.id, tuned !== undefined])).toEqual([
      ['fixed', true],
      ['dynamo-kalman', false],
    ]);
  });
});
