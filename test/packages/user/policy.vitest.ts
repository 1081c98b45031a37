import { expect, test } from 'vitest';
import { playMorning } from './policy.js';

test('the morning is served', async () => {
  const morning = await playMorning();
  morning.expect.readyBy('07:00').neverAbove(40);
  expect(() => morning.expect.neverAbove(5)).toThrow(/never to be above 5 replicas/);
});
