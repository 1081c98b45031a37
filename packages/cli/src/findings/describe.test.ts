import { expect, it } from 'vitest';
import { betterRival } from './describe.js';

const run = (id, replicas, unserved = 0) => ({ id, name: id, replicas, gpuHours: replicas, unserved });

it.each([
  [[run('keda-cron', 99), run('knative', 90)], [expect.stringMatching(/"knative" did better than/)]],
  [[run('keda-cron', 99)], [expect.stringMatching(/"keda-cron" did as well as/)]],
  [[run('keda-cron', 101), run('knative', 50, 0.02), run('oracle', 50), run('prescale', 50)], []],
])('tells of the cheapest other scaler that meets the goal for less', (others, notes) => {
  expect(betterRival([run('floor', 100), run('hpa', 150)], others, { unserved: 0.01 })).toEqual(notes);
});
