import { describe, expect, it } from 'vitest';
import { fakeSource, MINUTE, rig, START } from '../rig.fixture.js';
import { createRandom } from '../simulate/index.js';

/** Runs a utilisation signal, where `busy(ready, minute)` is its sum over the ready replicas. */
async function run(busy, { replicas = 4, minutes = 360, oneByOne = false, lag = 0 } = {}) {
  const [sums, readies] = [[], []];
  const world = rig({
    replicas,
    demand: fakeSource(() => sums.at(-1 - lag) ?? sums[0], 'utilization'),
    capacityPerReplica: 1,
    targetUtilization: 0.7,
    maxReplicas: 5000,
  });
  const { fleet, backend } = world;
  backend.observe = async () => {
    const [{ requested }, ready] = [fleet, readies.at(-1)];
    return { requested, desired: requested, ready, starting: requested - ready };
  };
  const counts = [replicas];
  for (let minute = 0; minute < minutes; minute++) {
    readies.push(
      Math.min(fleet.readyAt(START + minute * MINUTE), oneByOne ? (readies.at(-1) ?? replicas) + 1 : Infinity),
    );
    sums.push(busy(readies.at(-1), minute));
    counts.push(...(await world.ticks(1)));
  }
  const steps = counts.filter((count, i) => count !== counts[i - 1]);
  return { steps, readies, warnings: world.said('signal-unresponsive').length, ...world };
}

describe('a signal that stays at 90%', () => {
  it.each([{}, { oneByOne: true }, { lag: 2 }, { lag: 2, oneByOne: true }])(
    'gets two increases and a warning: %j',
    async (options) => {
      const { steps, warnings, last } = await run((ready) => 0.9 * ready, options);
      expect({ steps, warnings }).toEqual({ steps: [4, 6, 8], warnings: 1 });
      expect(last().decision.reason).toBe('unresponsive-signal');
    },
  );

  it.each([1, 2, 3, 4, 5])('gets two increases through noise, seed %i', async (seed) => {
    const { normal } = createRandom(seed);
    const { steps, warnings } = await run((ready) => (0.9 + 0.01 * normal()) * ready);
    expect({ steps, warnings }).toEqual({ steps: [4, 6, 8], warnings: 1 });
  });

  it.each([1, 2, 3, 4, 5])('does not creep up in a day of noise that touches the top, seed %i', async (seed) => {
    const { normal } = createRandom(seed);
    const busy = (ready) => Math.min(1, 0.9 + 0.03 * normal()) * ready;
    const { steps, warnings } = await run(busy, { replicas: 20, minutes: 1440, oneByOne: true, lag: 1 });
    expect(Math.max(...steps)).toBeLessThanOrEqual(Math.ceil(20 / 0.7 / 0.7));
    expect(warnings).toBe(1);
  });

  it('raises the count again once it is pinned at 100%', async () => {
    const { steps, said } = await run((ready, minute) => (minute < 100 ? 0.9 * ready : Math.min(ready, 14)));
    expect(steps.slice(0, 3)).toEqual([4, 6, 8]);
    expect(steps.at(-1)).toBeGreaterThanOrEqual(20);
    expect(said('signal-saturated')).toHaveLength(1);
  });
});

describe.each([{}, { lag: 2 }, { replicas: 40 }, { replicas: 40, lag: 2 }])('a healthy signal, %j', (options) => {
  it.each([0.3, 0.6])('is not blocked on a ramp of %d percent a minute', async (percent) => {
    const work = (minute) => 0.7 * (options.replicas ?? 4) * (1 + percent / 100) ** minute;
    const { warnings, readies } = await run((ready, minute) => Math.min(ready, work(minute)), {
      ...options,
      minutes: 100,
    });
    expect(warnings).toBe(0);
    expect(readies.filter((ready, minute) => ready < work(minute))).toEqual([]);
  });

  // The hold that tells such a ramp from a stuck signal lets the fleet saturate, and may leave it above the target.
  it.each([1, 1.5, 2, 2.5])('ends up serving all of a ramp of %d percent a minute', async (percent) => {
    const work = (minute) => 0.7 * (options.replicas ?? 4) * (1 + percent / 100) ** Math.min(minute, 100);
    const { readies } = await run((ready, minute) => Math.min(ready, work(minute)), { ...options, minutes: 140 });
    expect(readies.at(-1)).toBeGreaterThan(work(100));
  });
});
