// An autoscaler learns a morning rush from four days of a simulated fleet, and orders ahead of the fifth.
import { createAutoscaler, DAY_MS, explain, HOUR_MS, MINUTE_MS } from '@prescale/core';
import { Fleet, fleetBackend } from '@prescale/core/internal';
import { createVirtualClock } from '@prescale/core/testing';
import { auto } from '@prescale/predictors';

const requestsAt = (time: number): number => (Math.floor((time % DAY_MS) / HOUR_MS) === 6 ? 70 : 14);

const clock = createVirtualClock();
const fleet = new Fleet(10 * MINUTE_MS, 5);
const autoscaler = createAutoscaler({
  demand: { kind: 'arrivals', read: ({ now }) => Promise.resolve({ time: now, value: requestsAt(now) }) },
  predictor: auto(),
  backend: fleetBackend(fleet),
  capacityPerReplica: 4,
  lead: '10m',
  maxReplicas: 50,
  interval: '5m',
  clock,
});

const rush = 4 * DAY_MS + 6 * HOUR_MS;
for (let time = 0; time < rush; time += 5 * MINUTE_MS) {
  clock.set(time);
  const { decision } = await autoscaler.tick();
  if (decision && time >= rush - 30 * MINUTE_MS)
    console.log(new Date(time).toISOString().slice(11, 16), explain(decision));
}
console.log(`06:00 ${fleet.readyAt(rush)} replicas are ready for ${requestsAt(rush)} requests a second`);
