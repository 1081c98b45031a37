import { createAutoscaler } from '../index.js';
import { fleetBackend, PaperFleet, steppedHpa } from '../internal/index.js';
import { fakeSource, memoryStore, MINUTE, START } from '../rig.fixture.js';
import { createRandom } from '../simulate/index.js';
import { createVirtualClock } from '../testing/index.js';

export const DAY = 1440;
export const LEAD = 10 * MINUTE;

/** A demand for each minute: a daily wave, noise that lingers, and a spike each morning. */
export function days(count, { seed = 1, mean = 200, noise = 0.04 } = {}) {
  const { normal } = createRandom(seed);
  let drift = 0;
  return Array.from({ length: count * DAY }, (_, t) => {
    drift = 0.9 * drift + noise * normal();
    const spike = t % DAY >= 540 && t % DAY < 600 ? 1.6 : 1;
    return mean * (1 - 0.6 * Math.cos((2 * Math.PI * t) / DAY)) * Math.exp(drift) * spike;
  });
}

/** A fleet that nothing else scales. */
export function alone(replicas = 30, bootMs = LEAD) {
  const fleet = new PaperFleet(bootMs, replicas);
  return { fleet, backend: fleetBackend(fleet), sync: () => {} };
}

/** A fleet under an HPA with a minimum of 2, whose floor falls in steps. A replica serves 10. */
export function underHpa({ target = 0.7, behavior = undefined, bootMs = LEAD, isRead = false } = {}) {
  const fleet = new PaperFleet(bootMs, 12);
  const next = steppedHpa({ averageValue: 10 * target, minReplicas: 2, behavior }, MINUTE);
  const holdMs = 1000 * (behavior?.scaleDown.stabilizationWindowSeconds ?? 300);
  let [floor, autoscaler] = [2, undefined];
  const backend = {
    observe: async ({ now }) => ({ ...fleet.capacityAt(now), requested: floor, isFloor: true, min: 2, autoscaler }),
    scaleTo: async (count) => ({ accepted: (floor = Math.max(count, floor - Math.ceil(floor / 5))) }),
  };
  function sync(value, now) {
    fleet.scaleTo(next(fleet.requested, value, floor), now);
    if (isRead) autoscaler = { asks: value / (10 * target), holdMs };
  }
  return { fleet, backend, sync };
}

/** Runs an autoscaler in a world, and keeps books of its own on the real fleet. `isDown` is a minute with no process. */
export async function live(values, world, { isDown = () => false, ...options } = {}) {
  const [clock, store] = [createVirtualClock(START), memoryStore()];
  const demand = fakeSource((now) => values[Math.round((now - START) / MINUTE)]);
  const settings = { demand, capacityPerReplica: 10, maxReplicas: 200, saveEvery: '1d', ...options };
  const real = { gpuHours: 0, missed: 0, demand: 0 };
  let [loop, frame] = [];
  for (const [t, value] of values.entries()) {
    clock.set(START + t * MINUTE);
    if (t > 0 && !isDown(t) && !isDown(t - 1)) {
      real.gpuHours += world.fleet.requested / 60;
      real.missed += Math.max(0, value - 10 * world.fleet.readyAt(clock.now()));
      real.demand += value;
    }
    if (isDown(t)) loop = void (await loop?.save());
    else loop ??= createAutoscaler({ ...settings, backend: world.backend, clock, store });
    frame = (await loop?.tick()) ?? frame;
    world.sync(value, clock.now());
  }
  return { ledger: frame.ledger, frame, real: { gpuHours: real.gpuHours, share: real.missed / real.demand } };
}

export const sideOf = (account, side) => ({
  gpuHours: account[side].gpuHours,
  share: account[side].missed / account.demand,
});
