import { describe, expect, it } from 'vitest';
import { fakeBackend, play, scenario } from '../index.js';

const [reserved, spot, onDemand] = [
  { name: 'reserved', price: 1.8, reserved: 10 },
  { name: 'spot', price: 1, spot: true },
  { name: 'onDemand', price: 3 },
];
const level = scenario().steady({ at: 30, for: '3h' });
const exactly = { capacityPerReplica: 1, targetUtilization: 1, quantile: 0.5, releaseQuantile: 0.5 };

describe('a play of tiers', () => {
  it.each([1, 2])(
    'meets the goal for a quarter less, though a third of spot goes twice a day: seed %d',
    async (seed) => {
      const days = scenario({ step: '2m' }).daily({ low: 15, high: 45, for: '4d' }).noise({ percent: 5, seed });
      const policy = { capacityPerReplica: 1, lead: '20m', goal: '1%' };
      const lose = ({ tiers }) => (tiers.spot.stockout(), tiers.spot.lose({ share: 1 / 3 }));
      const restock = ({ tiers }) => tiers.spot.restock();
      const at = { '09:00': lose, '10:00': restock, '14:00': lose, '15:00': restock };
      const without = await play(days, { ...policy, tiers: [reserved, onDemand] });
      const played = await play(days, { ...policy, tiers: [reserved, spot, onDemand], at });

      expect(
        played.events.filter(({ code, message }) => code === 'spilled' && message.includes('it lost')),
      ).toHaveLength(8);
      played.expect.meetsGoal();
      played.between('day 3 00:00', 'day 4 24:00').expect.meetsGoal();
      expect(played.cost / without.cost).toBeLessThan(0.75);
    },
  );

  it('starts in the cheapest, bills each at its price, and shows each in the timeline', async () => {
    const at = { '01:00': ({ tiers }) => tiers.spot.lose({ replicas: 5 }) };
    const played = await play(level, { ...exactly, tiers: [reserved, spot, onDemand], at });
    expect(played.between('00:00', '01:00').cost).toBeCloseTo(10 * 1.8 + 15 * 1 + 5 * 3);
    expect(played.at('01:01')).toMatchObject({ ready: 25, tiers: { spot: { ready: 10 }, onDemand: { starting: 5 } } });
    expect(played.timeline()).toMatch(/reserved +spot +onDemand[^]*01:01 .* 10 +10\+5 +5\+5 /);
    played.expect.noFlapping();
    played.between('01:10', '03:00').expect.alwaysReady(30).neverAbove(30);
  });

  it('counts each replica for what it serves', async () => {
    const large = { name: 'large', price: 2, serves: 3, backend: fakeBackend({ replicas: 10 }) };
    const played = await play(level, {
      ...exactly,
      tiers: [{ name: 'small', price: 1, backend: fakeBackend({ replicas: 0 }) }, large],
    });
    expect(played).toMatchObject({ servedPercent: 100, gpuHours: 30, cost: 60 });
  });

  it.each([
    [{ backend: fakeBackend() }, 'backend cannot stand beside tiers'],
    [{ at: { '01:00': ({ backend }) => backend.lose() } }, 'as tiers.spot'],
    [{ lead: '20m', tiers: [{ ...spot, backend: fakeBackend() }, onDemand] }, 'tiers[0].backend boots in 10m'],
  ])('names a mistake: %#', (options, message) =>
    expect(play(level, { ...exactly, tiers: [spot, onDemand], ...options })).rejects.toThrow(message),
  );
});

it('a fake backend loses running replicas, and boots them again once it has stock', async () => {
  const backend = fakeBackend({ replicas: 6 });
  const at = (minute) => backend.capacityAt(minute * 60_000);
  await backend.scaleTo(8, { now: 0, signal: new AbortController().signal });
  backend.stockout();
  backend.lose({ share: 0.5 });
  expect(at(5)).toMatchObject({ requested: 8, ready: 3, starting: 2, shortfall: { count: 3 } });
  expect(at(10)).toMatchObject({ ready: 5, starting: 0 });
  backend.restock();
  expect([at(11).starting, at(21).ready]).toEqual([3, 8]);
  backend.lose({ replicas: 99 });
  expect(at(22)).toMatchObject({ ready: 0, starting: 8 });
  expect(() => backend.lose({ share: 2 })).toThrow('share must be');
});
