// An autoscaler learns a morning rush from four days of a fake fleet, and orders ahead of the fifth.
import { createAutoscaler, DAY_MS, explain, HOUR_MS, MINUTE_MS } from '@prescale/core';
import { createVirtualClock, fakeBackend, scriptedSource } from '@prescale/core/testing';
import { auto } from '@prescale/predictors';

const requestsAt = (time: number): number => (new Date(time).getUTCHours() === 6 ? 70 : 14);

const clock = createVirtualClock();
const backend = fakeBackend({ replicas: 5, bootTime: '10m' });
const autoscaler = createAutoscaler({
  demand: scriptedSource(requestsAt),
  predictor: auto(),
  backend,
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
  if (decision && time >= rush - 30 * MINUTE_MS) {
    console.log(new Date(time).toISOString().slice(11, 16), explain(decision));
  }
}
console.log(`06:00 ${backend.capacityAt(rush).ready} replicas are ready for ${requestsAt(rush)} requests a second`);
