import { play, scenario } from '@prescale/core/testing';
import { auto } from '@prescale/predictors';
import { expect, test } from 'vitest';
import { policy } from './policy.js';

test('is ready for the morning rush, once it has seen a week of them', async () => {
  const day = scenario().steady({ at: 10, until: '06:00' }).spike({ to: 80, for: '2h' }).steady({ until: '24:00' });
  const week = day.repeat({ times: 7 }).noise({ percent: 3 }).asHistory();

  const played = await play(week.followedBy(day), { ...policy, predictor: auto() });

  played.expect.readyBy('06:00').downBy('09:00', { replicas: 5 }).noFlapping().atMostGpuHours(180);
});

test('follows a spike that nobody foresaw, up to the maximum', async () => {
  const launch = scenario().steady({ at: 10, until: '12:00' }).spike({ to: 150, for: '1h' }).steady({ for: '2h' });

  const played = await play(launch, policy);

  played.expect.readyBy('12:25').neverAbove(40).downBy('14:00', { replicas: 5 });
});

test('holds its replicas while the metric is missing', async () => {
  const outage = scenario().steady({ at: 56, for: '1h' }).gap({ for: '2h' });

  const played = await play(outage, policy);

  played.expect.neverBelow(20);
  expect(played.events.map(({ code }) => code)).toContain('signal-missing');
});

test('catches up after a stockout', async () => {
  const growth = scenario().steady({ at: 10, until: '01:00' }).ramp({ to: 80, over: '1h' }).steady({ for: '2h' });

  const played = await play(growth, {
    ...policy,
    at: { '00:30': ({ backend }) => backend.stockout(), '02:30': ({ backend }) => backend.restock() },
  });

  expect(played.at('02:30').ready).toBe(4);
  played.between('03:00', '04:00').expect.servesAtLeast({ percent: 100 });
});

test('keeps four replicas in office hours, however quiet they are', async () => {
  const played = await play(scenario().steady({ at: 1, for: '1d' }), policy);

  played.between('08:30', '18:00').expect.alwaysReady(4);
  played.between('19:00', '08:00').expect.neverAbove(1);
});
