import { concatMap, filter } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { atLeast, createAutoscaler, stage } from '../index.js';
import { MINUTE, START } from '../rig.fixture.js';
import { simulateCounts, replaySizing, simulate, simulateHpa } from './index.js';
import { PaperFleet } from '../internal/index.js';
import { createRandom } from '../simulate/index.js';
import { HpaController } from '../hpa/hpa-controller.js';
import { createVirtualClock } from '../testing/index.js';

const { normal } = createRandom(3);
const values = Array.from({ length: 2000 }, (_, t) => {
  if (t % 500 > 480) return NaN;
  return Math.max(0, (t % 700 > 650 ? 300 : 100) + 60 * Math.sin(t / 100) + 8 * normal());
});
const common = { trace: { start: START, stepMs: MINUTE, values }, capacityPerReplica: 5 };

describe('replaySizing', () => {
  it.each([
    {},
    { goal: '1%' },
    { quantile: 0.5, releaseQuantile: 0.95, targetUtilization: 0.9 },
    { quantile: 0.98, releaseQuantile: 0.98, minReplicas: 20, targetUtilization: 1 },
    {
      minReplicas: 0,
      stages: [stage('cap', 0, (state, frame) => ({ state, frame: { ...frame, limits: [{ name: 'cap', max: 30 }] } }))],
    },
  ])('chooses as a new simulation does: %#', async (policy) => {
    const first = await simulate(common);
    expect(first.prescale.burst).toContain(1);
    expect(await replaySizing(first, policy)).toEqual((await simulate({ ...common, ...policy })).prescale.desired);
  });

  it('fails with a stage that does', async () => {
    const stages = [concatMap(() => Promise.reject(new Error('no calendar')))];
    await expect(replaySizing(simulation, { stages })).rejects.toThrow('no calendar');
    await expect(replaySizing(simulation, { stages: [filter(() => false)] })).rejects.toThrow('A stage gave no frame');
  });

  it('shows a stage that takes its time what a new simulation would', async () => {
    async function seenIn(run) {
      const seen = [];
      const hourAgo = concatMap(async (frame) => {
        const { history } = frame.demands.demand;
        const { runtime, forecasts, bursts, measuredLeadMs, resumed } = frame;
        seen.push([runtime.clock.now(), forecasts.demand?.values, bursts.demand?.since, measuredLeadMs, resumed]);
        return { ...frame, plan: atLeast(frame.plan, Math.ceil(history.at(history.last - 60) / 3), 'hour-ago') };
      });
      return { counts: await run({ stages: [hourAgo] }), seen };
    }
    const replayed = await seenIn((policy) => replaySizing(simulation, policy));
    expect(replayed).toEqual(
      await seenIn(async (policy) => (await simulate({ ...common, ...policy })).prescale.desired),
    );
    expect(replayed.counts).not.toEqual(simulation.prescale.desired);
  });
});

const simulation = await simulate(common);

it("an HPA over prescale's counts comes within 1% of a live loop that raises its floor", async () => {
  const spec = { averageValue: 4.5, minReplicas: 2 };
  const [clock, controller, fleet] = [
    createVirtualClock(START),
    new HpaController(spec),
    new PaperFleet(10 * MINUTE, 25),
  ];
  let floor = spec.minReplicas;
  const backend = {
    observe: async ({ now }) => ({
      requested: floor,
      desired: fleet.requested,
      ready: fleet.readyAt(now),
      starting: 0,
      min: 2,
    }),
    scaleTo: async (count) => ({ accepted: (floor = Math.max(count, floor - Math.ceil(0.2 * floor))) }),
  };
  let value;
  const demand = { kind: 'arrivals', read: async ({ now }) => ({ time: now, value }) };
  const loop = createAutoscaler({ demand, backend, clock, capacityPerReplica: 5, maxReplicas: 999 });
  const counts = [];
  for (value of values) {
    await loop.tick();
    let count = Math.max(floor, fleet.requested);
    for (const seconds of [0, 15, 30, 45]) count = controller.sync(clock.now() + 1000 * seconds, count, value, floor);
    fleet.scaleTo(count, clock.now());
    counts.push(count);
    clock.set(clock.now() + MINUTE);
  }
  const live = simulateCounts(simulation.setup, Int32Array.from(counts)).score;
  const { score } = simulateHpa(simulation.setup, spec, simulation.prescale.desired);
  expect(score.replicas / live.replicas).toBeCloseTo(1, 2);
  expect(score.unserved / live.unserved).toBeCloseTo(1, 1);
  expect(score.replicas).toBeGreaterThan(1.1 * simulateHpa(simulation.setup, spec).score.replicas);
});
