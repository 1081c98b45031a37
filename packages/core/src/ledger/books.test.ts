import { describe, expect, it } from 'vitest';
import { control, workload } from '../controller/controller.fixture.js';
import { Books, PaperFleet } from '../internal/index.js';
import { fakeSource, memoryStore, MINUTE, rig, START } from '../rig.fixture.js';

const hours = (replicaMinutes) => expect.closeTo(replicaMinutes / 60, 9);
const minutesOf = ({ last }, mode = 'active') => last().ledger[mode].countedMs / MINUTE;

describe('an account', () => {
  it('bills replicas while they boot, by their GPUs, and counts what they miss until then', async () => {
    const { ticks, last } = rig({ value: 50, gpusPerReplica: 4 });
    await ticks(21);
    expect(last().ledger).toEqual({
      active: {
        since: START,
        countedMs: 20 * MINUTE,
        demand: 5 * 20 * 60,
        withPrescale: { gpuHours: hours(4 * 5 * 20), missed: expect.closeTo(4 * 9 * 60) },
        without: { gpuHours: hours(4 * 20), missed: expect.closeTo(4 * 20 * 60) },
      },
      misses: 'unserved',
      baseline: { kind: 'fixed', replicas: 1 },
      bootMs: 10 * MINUTE,
    });
  });

  it.each(['backlog', 'utilization'])('has only GPU-hours for a %s', async (kind) => {
    const { ticks, last } = rig({ demand: fakeSource(5, kind), replicas: 3 });
    await ticks(3);
    const { misses, active } = last().ledger;
    expect([misses, active.demand, active.without]).toEqual(['unknown', undefined, { gpuHours: hours(6) }]);
  });

  it('leaves out missing demand, an unread backend, a pause and a jump of the clock', async () => {
    const world = rig();
    const { ticks, source, backend, loop, clock } = world;
    await ticks(4);
    source.value = undefined;
    await ticks(5);
    expect(minutesOf(world)).toBe(3);

    const { observe } = backend;
    [source.value, backend.observe] = [10, () => Promise.reject(new Error('down'))];
    await ticks(1);
    backend.observe = observe;
    await ticks(1);
    expect(minutesOf(world)).toBe(3);

    for (const jumpMs of [60 * MINUTE, -30 * MINUTE]) {
      clock.set(clock.now() + jumpMs);
      await ticks(1);
    }
    expect(minutesOf(world)).toBe(3);

    loop.setMode('paused');
    await ticks(9);
    expect(minutesOf(world)).toBe(4);
    expect(world.last().ledger.active.without.gpuHours).toEqual(hours(4));
  });

  it('keeps each mode apart, and does not take a count that prescale left behind for the baseline', async () => {
    const { ticks, last, loop, fleet } = rig({ replicas: 9, value: 20, mode: 'shadow', releaseAfter: '0s' });
    for (const mode of ['shadow', 'active', 'shadow', 'active']) {
      loop.setMode(mode);
      await ticks(30);
    }
    const { shadow, active, baseline } = last().ledger;
    expect(baseline).toEqual({ kind: 'fixed', replicas: 9 });
    expect(shadow.without.gpuHours).toEqual(hours(9 * 30 + 2 * 30));
    expect(active.without.gpuHours).toEqual(hours(9 * 59));
    for (const { withPrescale } of [shadow, active]) expect(withPrescale.gpuHours).toBeCloseTo(2, 0);

    loop.setMode('off');
    await ticks(2);
    fleet.scaleTo(6, 0);
    await ticks(1);
    expect(last().ledger).toMatchObject({ baseline: { replicas: 6 }, active: undefined });
  });

  it('does not credit the paper fleet with replicas that the real one could not get', async () => {
    const stuck = { requested: 2, desired: 5, ready: 2, starting: 3, min: 2 };
    const backend = { observe: async () => stuck, scaleTo: async () => ({ accepted: 2 }) };
    const { ticks, last } = rig({ backend, value: 50, mode: 'shadow' });
    await ticks(60);
    expect(last().ledger.shadow.withPrescale).toEqual(last().ledger.shadow.without);
  });

  it('is not kept under an autoscaler whose replicas cannot be seen', async () => {
    const blind = { ...new PaperFleet(0, 0).capacityAt(0), isFloor: true, readyIsAssumed: true };
    const { ticks, last } = rig({ backend: { observe: async () => blind, scaleTo: async () => ({ accepted: 1 }) } });
    await ticks(3);
    expect(last().ledger).toBeUndefined();
  });
});

it("is in a controller's status, and goes with the workload to another copy", async () => {
  const [store, llama] = [memoryStore(), workload('llama', 3, { replicas: 3, gpusPerReplica: 2 })];
  const first = control([llama], { store });
  await first.rounds(11);
  await first.controller.save();
  first.clock.set(START + 20 * MINUTE);
  const second = control([llama], { store, clock: first.clock });
  await second.rounds(6);
  const { active } = second.controller.status()[0].ledger;
  expect(active).toMatchObject({ since: START, countedMs: 15 * MINUTE, withPrescale: { gpuHours: hours(2 * 3 * 15) } });
});

it('keeps the busiest tick of each ten minutes for a day, across a restart and with gaps', async () => {
  const options = {
    store: memoryStore(),
    saveEvery: '1d',
    value: (now) => (now % (10 * MINUTE) === 3 * MINUTE ? 12 : 10),
  };
  const first = rig(options);
  await first.ticks(1500);
  await first.loop.save();
  const { ticks, last } = rig({ ...options, start: START + 1560 * MINUTE });
  await ticks(10);
  const loads = Books.of(last())
    .day.points()
    .map(({ load }) => Math.round(10 * load));
  expect(loads).toEqual([...Array(137).fill(12), ...Array(6).fill(NaN), 12]);
});
