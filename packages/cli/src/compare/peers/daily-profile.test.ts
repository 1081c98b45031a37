import { HOUR_MS, MINUTE_MS } from '@prescale/core';
import { expect, it } from 'vitest';
import { dailyProfile, profileOf } from './daily-profile.js';
import { attemptsOf, termsOf } from './peers.fixture.js';
import { localHoursOf } from './slots.js';

it.each([
  ['8 from 09:55 for 10:00, where it would react with 5', 10, 8, 5, [5, 8]],
  ['10 if it would react with 10', 10, 8, 10, [10, 10]],
  ['9 from 08:55 for 09:00, where 4 are needed now', 9, 9, 4, [4, 9]],
])('wants %s', (_, hour, yesterday, now, expected) => {
  const values = new Float64Array(2 * 1440)
    .fill(1)
    .fill(yesterday, 60 * hour, 60 * hour + 60)
    .fill(now, 1440 + 60);
  const { desired } = attemptsOf(dailyProfile, termsOf(values, { leadMs: 5 * MINUTE_MS })).find(
    ({ settings }) => settings.profileTarget === 1 && settings.reactiveTarget === 1,
  );
  expect([-6, -5].map((minutes) => desired[1440 + 60 * hour + minutes])).toEqual(expected);
});

it('averages the like days that have passed, or else any', () => {
  const values = Float64Array.from([1, 2, NaN, 4, 5, 20, 30, 99].flatMap((value) => Array(24).fill(value)));
  const profile = profileOf(values, localHoursOf(termsOf(values, { stepMs: HOUR_MS })), 1);
  const atNoon = [...profile].filter((_, t) => t % 24 === 12);
  expect(atNoon).toEqual([0, 1, 1.5, 1.5, 7 / 3, 3, 20, 3].map((value) => expect.closeTo(value, 9)));
});
