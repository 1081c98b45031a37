import { describe, expect, it } from 'vitest';
import { fakeSource, memoryStore, MINUTE, rig, START } from '../rig.fixture.js';
import { createLoop, observe } from '../index.js';
import { learnLeadWith } from '../stages/learn-lead.js';

/** A workload whose need alternates, and whose increases each take the next of `starts`, in minutes. */
function booting(starts, { capacity = () => ({}), ...options } = {}) {
  const fleet = { requested: 1, ready: 1, readyAt: 0 };
  const backend = {
    async observe({ now }) {
      if (now >= fleet.readyAt) fleet.ready = fleet.requested;
      const { requested, ready } = fleet;
      return { requested, desired: requested, ready, starting: requested - ready, ...capacity(fleet, now) };
    },
    async scaleTo(count, { now }) {
      if (count > fleet.requested) fleet.readyAt = now + starts.shift() * MINUTE;
      Object.assign(fleet, { requested: count, ready: Math.min(fleet.ready, count) });
      return { accepted: count };
    },
  };
  const demand = fakeSource((now) =>
    Math.floor((now - START) / MINUTE) % 120 >= 5 && ((now - START) / MINUTE) % 120 < 70 ? 30 : 10,
  );
  const world = rig({ demand, backend, lead: 'auto', quantile: 0.5, releaseQuantile: 0.5, ...options });
  const leadAfter = async (cycles) => (await world.ticks(120 * cycles), world.last().decision.leadMs / MINUTE);
  return { ...world, demand, backend, leadAfter };
}

describe('lead: auto', () => {
  it('begins with the default, and takes a slow start at once', async () => {
    const { ticks, last, leadAfter, said } = booting([25]);
    await ticks(1);
    expect(last().decision.leadMs).toBe(10 * MINUTE);
    expect(await leadAfter(1)).toBe(25);
    expect(last().forecasts.demand.horizonsMs.at(-1)).toBeGreaterThan(25 * MINUTE);
    expect(said('lead-learned')).toMatchObject([{ message: 'Cold starts take up to 25m' }]);
  });

  it('is a high quantile, which one slow start in twenty does not set', async () => {
    expect(await booting([30, ...Array(17).fill(18), 20, 21]).leadAfter(20)).toBe(20);
  });

  it('is never shortened by warm starts, however many', async () => {
    expect(await booting([22, ...Array(60).fill(1)]).leadAfter(61)).toBe(22);
  });

  it('follows cold starts that have become quicker', async () => {
    expect(await booting([22, ...Array(20).fill(14)]).leadAfter(21)).toBe(14);
  });

  it('takes quick starts for the rule only once there have been several and no other', async () => {
    const { leadAfter } = booting(Array(5).fill(2));
    expect([await leadAfter(4), await leadAfter(1)]).toEqual([10, 2]);
  });

  it('does not take a stockout for a slow start', async () => {
    const shortfall = { count: 1, reason: 'stockout', message: 'none' };
    const capacity = ({ ready, requested, readyAt }, now) =>
      ready < requested && readyAt - now > 40 * MINUTE ? { shortfall } : {};
    const { leadAfter } = booting([55, 12], { capacity });
    expect([await leadAfter(1), await leadAfter(1)]).toEqual([10, 12]);
  });

  it('learns nothing from a backend that only assumes what is ready, and says so once', async () => {
    const { leadAfter, said } = booting(Array(6).fill(0), { capacity: () => ({ readyIsAssumed: true }) });
    expect([await leadAfter(6), said('lead-learned'), said('lead-not-measured').length]).toEqual([10, [], 1]);
  });

  it('survives a restart', async () => {
    const store = memoryStore();
    await booting([25], { store }).leadAfter(1);
    expect((await booting([], { store, start: START + 120 * MINUTE }).loop.tick()).decision.leadMs).toBe(25 * MINUTE);
  });

  it("leaves a pod's wait for its node to the pool", async () => {
    const measured = async (pooled) => {
      const capacity = ({ readyAt }, now) => ({ unscheduled: readyAt - now >= 3 * MINUTE ? 2 : 0 });
      const { demand, backend, clock, ticks } = booting([25], { capacity });
      const pipeline = [observe({ demand, backend, capacityPerReplica: 10 }), learnLeadWith({}, { pooled })];
      const watcher = createLoop({ pipeline, clock });
      let frame;
      for (let minute = 0; minute < 40; minute++) [frame] = [await watcher.tick(), await ticks(1)];
      return frame.measuredLeadMs / MINUTE;
    };
    expect([await measured(false), await measured(true)]).toEqual([25, 3]);
  });
});

describe('a stated lead', () => {
  it('stands, with one warning if starts take longer', async () => {
    const { leadAfter, said } = booting([25, 25], { lead: '10m' });
    expect(await leadAfter(2)).toBe(10);
    expect(said('lead-too-short')).toMatchObject([{ message: expect.stringContaining('Set lead to 25m or auto') }]);
  });

  it('gets none if they do not', async () => {
    const { leadAfter, said, last } = booting([10, 4], { lead: '10m' });
    await leadAfter(2);
    expect([last().measuredLeadMs, said('lead-too-short')]).toEqual([10 * MINUTE, []]);
  });
});
