import { expect, it } from 'vitest';
import { createVirtualClock } from './virtual-clock.js';

it('advances by milliseconds or by a duration', async () => {
  const clock = createVirtualClock(5);
  await clock.advance('1m');
  await clock.advance(10);
  expect(clock.now()).toBe(60_015);
});

it.each([undefined, NaN, -1, 'soon'])('refuses to advance by %s', async (by) => {
  await expect(createVirtualClock().advance(by)).rejects.toThrow(/duration/);
});

it('refuses a time that is not epoch milliseconds', () => {
  expect(() => createVirtualClock('2026-01-05')).toThrow('epoch milliseconds');
  expect(() => createVirtualClock().set(new Date())).toThrow('epoch milliseconds');
});
