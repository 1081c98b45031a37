import { expect, it } from 'vitest';
import { MINUTE, START } from '../rig.fixture.js';
import { replaySizing, simulate } from './index.js';

const values = Array.from({ length: 400 }, (_, t) => (t >= 200 && t < 260 ? 300 : 100) + 20 * Math.sin(t / 20));
const trace = { start: START, stepMs: MINUTE, values };

it.each([3, 200])('replays forecasts that gain horizons at an event %i minutes in', async (minutes) => {
  const start = new Date(START + minutes * MINUTE).toISOString();
  const policy = { events: [{ name: 'sale', start, duration: '1h', multiplier: 3 }] };
  const simulation = await simulate({ trace, capacityPerReplica: 5, ...policy });
  expect(await replaySizing(simulation, policy)).toEqual(simulation.prescale.desired);
});
