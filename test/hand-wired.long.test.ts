import { actuate, atLeast, createLoop, detectBursts, graduate, observe, predict, size, stage } from '@prescale/core';
import { PaperFleet, fleetBackend } from '@prescale/core/internal';
import { createVirtualClock } from '@prescale/core/testing';
import { auto } from '@prescale/predictors';
import { pipe } from 'rxjs';
import { expect, it } from 'vitest';
import { dailyDemand, START, STEP_MS, STEPS_A_DAY } from './daily-demand.fixture.js';

const DAYS = 6;
const SPIKE = 4 * STEPS_A_DAY + 36;
const policy = { lead: '20m', maxReplicas: 100, releaseAfter: '30m' };
const stepAt = (now) => (now - START) / STEP_MS;

const replaying = (kind, values) => ({ kind, read: async ({ now }) => ({ time: now, value: values[stepAt(now)] }) });
const demands = {
  requests: { source: replaying('arrivals', dailyDemand(1, DAYS)), capacityPerReplica: 10 },
  sessions: { source: replaying('concurrency', dailyDemand(2, DAYS).reverse()), capacityPerReplica: 15 },
};

const cushion = stage('cushion', 0, (before, frame) => {
  const peak = Math.max(0.99 * before, frame.capacity.ready);
  return { state: peak, frame: { ...frame, plan: atLeast(frame.plan, Math.floor(0.7 * peak), 'cushion') } };
});

/** Runs every step, in a new loop from each of `restarts`. Writes fail just before one day's spike. */
async function run(restarts, { keepsSnapshot = true } = {}) {
  const clock = createVirtualClock(START);
  const fleet = fleetBackend(new PaperFleet(2 * STEP_MS, 10));
  const isDown = (now) => stepAt(now) >= SPIKE - 4 && stepAt(now) <= SPIKE - 2;
  const backend = {
    ...fleet,
    scaleTo: (count, context) =>
      isDown(context.now) ? Promise.reject(new Error('busy')) : fleet.scaleTo(count, context),
  };
  let saved;
  const store = { load: async () => saved, save: async (_, bytes) => void (saved = bytes) };
  const wire = () => {
    const pipeline = pipe(
      observe({ demands, backend }),
      predict({ predictor: auto(), ...policy }),
      detectBursts(),
      size(policy),
      cushion,
      graduate(policy),
      actuate({ backend }),
    );
    return createLoop({ pipeline, clock, interval: '10m', store: keepsSnapshot ? store : undefined });
  };

  const log = [];
  let loop = wire();
  for (let step = 0; step < DAYS * STEPS_A_DAY; step++) {
    if (restarts.includes(step)) loop = wire();
    clock.set(START + step * STEP_MS);
    const { decision, outcome, forecasts, plan } = await loop.tick();
    log.push({ decision, status: outcome.status, forecasts, plan });
  }
  return log;
}

const unbroken = await run([]);

it('has the model, both demands and the stage all at work', () => {
  const late = unbroken.slice(3 * STEPS_A_DAY);
  const distinct = (pick) => [...new Set(late.flatMap(pick))].sort();
  expect(distinct(({ forecasts }) => Object.values(forecasts).map(({ predictor }) => predictor))).toEqual([
    auto().name,
  ]);
  expect(distinct(({ plan }) => plan.points[0].demand)).toEqual(['requests', 'sessions']);
  expect(distinct(({ decision }) => decision.reason)).toContain('cushion');
});

it('survives a failed write', () => {
  const [failed, next] = unbroken.slice(SPIKE - 2);
  expect([failed.status, next.status]).toEqual(['failed', 'scaled']);
  expect(next.decision.requested).toBe(failed.decision.requested);
});

it.each([
  ['half-way', [(DAYS * STEPS_A_DAY) / 2 + 7]],
  ['while warming up, after the failed write and in the spike', [50, SPIKE - 1, SPIKE + 3]],
])('saved and restored %s, decides exactly as an unbroken run', async (_, restarts) => {
  expect(await run(restarts)).toEqual(unbroken);
});

it('decides otherwise when restarted without its snapshot', async () => {
  expect(await run([SPIKE - 9], { keepsSnapshot: false })).not.toEqual(unbroken);
});
