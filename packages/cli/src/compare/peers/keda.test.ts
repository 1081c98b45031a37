import { DAY_MS, HOUR_MS, MINUTE_MS } from '@prescale/core';
import { expect, it } from 'vitest';
import { kedaCron } from './keda-cron.js';
import { Keda } from './keda.js';
import { attemptsOf, START, termsOf } from './peers.fixture.js';

const SPEC = { threshold: 10, activationThreshold: 2, minReplicaCount: 0, cooldownPeriod: 2, stabilizationWindow: 1 };

it('wakes to 1 above the activation threshold, and then its HPA takes over', () => {
  const keda = new Keda(SPEC);
  expect([keda.poll(0, 2), keda.sync(0, 2), keda.poll(0, 35), keda.sync(1, 35)]).toEqual([0, 0, 1, 4]);
});

it('goes to zero in one step after the cooldown, but not while the metric fails', () => {
  const keda = new Keda(SPEC);
  expect([35, 0, 0, NaN, 0].map((value) => keda.poll(4, value))).toEqual([4, 4, 4, 4, 0]);
});

it('falls back once the failures exceed the threshold', () => {
  const keda = new Keda({ ...SPEC, fallback: { failureThreshold: 3, replicas: 6 } });
  expect([NaN, NaN, NaN, NaN, 40, NaN].map((value) => keda.sync(4, value))).toEqual([4, 4, 4, 6, 4, 4]);
});

it('wakes for an open cron window, which is a floor', () => {
  const keda = new Keda(SPEC);
  expect([keda.poll(0, 0, 5), keda.sync(1, 0, 5), keda.sync(5, 80, 5)]).toEqual([1, 5, 8]);
});

it("follows the user's clock, a lead early, and keeps weekends apart", () => {
  // New York is 5 hours behind UTC until 9 March 2025, and then 4.
  const [start, stepMs] = [START + 49 * DAY_MS, 10 * MINUTE_MS];
  const stepOf = (day, hours) => (day * DAY_MS + hours * HOUR_MS) / stepMs;
  const values = new Float64Array(stepOf(21, 0)).fill(1);
  for (const day of [0, 1, 2, 3, 4, 7, 8, 9, 10, 11]) values.fill(9, stepOf(day, 14), stepOf(day, 15));
  const terms = termsOf(values, { start, stepMs, leadMs: 30 * MINUTE_MS, timezone: 'America/New_York' });
  const { desired } = attemptsOf(kedaCron, terms).find(({ settings }) => settings.scheduleQuantile === 0.6);

  const raised = (day) =>
    [...desired.keys()].filter((t) => t >= stepOf(day, 0) && t < stepOf(day + 1, 0) && desired[t] > 1);
  expect([raised(15)[0], raised(15).at(-1)]).toEqual([stepOf(15, 12.5), stepOf(15, 14) - 2]);
  expect(raised(19)).toEqual([]);
});
