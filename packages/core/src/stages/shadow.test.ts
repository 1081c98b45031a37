import { expect, it } from 'vitest';
import { PaperFleet } from '../internal/index.js';
import { createRandom } from '../simulate/index.js';
import { memoryStore, MINUTE, rig, START } from '../rig.fixture.js';

const { normal } = createRandom(5);
const DEMAND = Array.from({ length: 600 }, (_, t) =>
  t % 300 > 220 ? 0 : (t % 170 > 150 ? 900 : 200) * Math.exp(0.2 * normal()),
);
const value = (now) => DEMAND[(now - START) / MINUTE];

/** An HPA with a minimum of 2, that asks for what the demand needs, above the floor that it is given. */
function underHpa() {
  const fleet = new PaperFleet(10 * MINUTE, 2);
  let floor = 2;
  const sync = (now) => fleet.scaleTo(Math.max(floor, Math.ceil(value(now) / 10)), now);
  return {
    observe: async ({ now }) => (sync(now), { ...fleet.capacityAt(now), requested: floor, min: 2 }),
    scaleTo: async (count, { now }) => ((floor = count), sync(now), { accepted: count }),
  };
}

async function decisionsOf(options) {
  const { ticks, frames } = rig({ value, targetUtilization: undefined, scaleUpPerMinute: 5, ...options });
  await ticks(DEMAND.length);
  return frames.map(({ decision: { desired, requested, limit } }) => ({ desired, requested, limit }));
}

it.each([
  ['under an HPA', () => ({ backend: underHpa() })],
  ['alone', () => ({})],
  ['with a goal', () => ({ backend: underHpa(), goal: '1%' })],
  ['down to zero', () => ({ minReplicas: 0 })],
])('shadow mode shows what active would have set, %s', async (_, options) => {
  expect(await decisionsOf({ ...options(), mode: 'shadow' })).toEqual(await decisionsOf(options()));
});

it('keeps its paper fleet across a restart, and goes active from the real one', async () => {
  const options = { store: memoryStore(), value: 900, mode: 'shadow' };
  await rig(options).ticks(2);
  const { loop, ticks, last } = rig({ ...options, start: START + 2 * MINUTE });
  expect(await ticks(1)).toEqual([1]);
  expect(last().decision).toMatchObject({ requested: 41, desired: 61 });
  loop.setMode('active');
  expect(await ticks(2)).toEqual([21, 41]);
});
