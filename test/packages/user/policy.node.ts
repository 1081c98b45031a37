import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playMorning } from './policy.js';

test('the morning is served', async () => {
  const morning = await playMorning();
  morning.expect.readyBy('07:00').neverAbove(40);
  assert.throws(() => morning.expect.neverAbove(5), /never to be above 5 replicas/);
});
