import { expect, it } from 'vitest';
import { dynamoKalman, dynamoLastValue, plannedLoads } from './dynamo.js';
import { Kalman } from './kalman.js';
import { attemptsOf, termsOf } from './peers.fixture.js';

const COUNTS = [900, 1080, 1260, 1440, 1620];

it('filters from the fifth point, not counting leading zeros', () => {
  const kalman = new Kalman();
  const forecasts = [0, 0, ...COUNTS].map((count) => kalman.next(count));
  expect(forecasts).toEqual([0, 0, 900, 1080, 1260, 1440, expect.closeTo(1799.06, 2)]);
});

it.each([
  [3, dynamoLastValue],
  [4, dynamoKalman],
])('wants %i replicas that serve 3 requests a second', (replicas, peer) => {
  const rates = COUNTS.flatMap((count) => Array(3).fill(count / 180));
  const { desired } = attemptsOf(peer, termsOf(rates, { capacityPerReplica: 3 })).find(
    ({ settings }) => settings.interval === '3m' && settings.engineRate === 3,
  );
  expect(desired.at(-1)).toBe(replicas);
});

it.each([
  [false, [2, 3, 3, 5, 5, 1]],
  [true, [2, 4, 9, 5, 5, 1]],
])("plans on each interval's mean, with the reactive loop %s", (isReactive, expected) => {
  const loads = plannedLoads(Float64Array.of(2, 4, 9, 1, 1, 1), 2, { next: (mean) => mean }, isReactive);
  expect([...loads]).toEqual(expected);
});
