import { expect, it } from 'vitest';
import { explain } from '../index.js';
import { MINUTE, repeat, rig, START } from '../rig.fixture.js';

const at = (minutes) => new Date(START + minutes * MINUTE).toISOString();
const launch = (minutes, rest) => [{ name: 'launch', start: at(minutes), duration: '20m', minReplicas: 8, ...rest }];

it('orders a floor one lead ahead, names it, and lets it go after the event', async () => {
  const { ticks, frames, said } = rig({ events: launch(30) });
  expect(await ticks(60)).toEqual([...repeat(1, 20), ...repeat(8, 34), ...repeat(1, 6)]);
  expect(explain(frames[20].decision)).toContain('1 -> 8: wanted 8 (event:launch)');
  expect([...said('event-started'), ...said('event-ended')]).toMatchObject([
    { time: START + 30 * MINUTE, data: { event: 'launch' } },
    { time: START + 50 * MINUTE, data: { event: 'launch' } },
  ]);
});

it.each([
  ['a count that takes hours to reach', 200, { minReplicas: 300 }, { scaleUpPerMinute: 2 }],
  ['a rate that is a fraction', 200, { minReplicas: 40 }, { scaleUpPerMinute: 0.3 }],
  ['an event between two ticks', 40.25, { minReplicas: 70, duration: '10s' }, {}],
  ['ticks that are off the minute', 40, { minReplicas: 70 }, { start: START + 20_000 }],
  ['an idle workload', 40, { minReplicas: 70 }, { minReplicas: 0, replicas: 0, value: 0 }],
  ['missing demand', 40, { minReplicas: 70 }, { value: () => undefined }],
])('is ready in time, and no sooner than need be, for %s', async (_, minutes, event, options) => {
  const { ticks, frames } = rig({ events: launch(minutes, event), ...options });
  await ticks(minutes + 1);
  const ready = frames.filter(({ now }) => now <= START + minutes * MINUTE).map(({ capacity }) => capacity.ready);
  expect(ready.at(-1)).toBe(event.minReplicas);
  expect(ready.at(-5)).toBeLessThan(event.minReplicas);
});

it('orders no tick early for a timer that is a little late', async () => {
  expect((await rig({ events: launch(30), start: START + 5 }).ticks(30)).indexOf(8)).toBe(20);
});

it.each([3, -5])('orders at once for an event that it first hears of %i minutes ahead', async (minutes) => {
  expect(await rig({ events: launch(minutes, { duration: '6m' }) }).ticks(1)).toEqual([8]);
});

it('stays within the maximum, and says so', async () => {
  const { ticks, last } = rig({ events: launch(60, { minReplicas: 900 }), maxReplicas: 30 });
  expect((await ticks(61)).indexOf(30)).toBe(50);
  expect(last().decision).toMatchObject({ desired: 30, wanted: 900, reason: 'event:launch', limit: 'maxReplicas' });
});

it('goes by the highest of the floors and the demand', async () => {
  const events = [...launch(0), ...launch(0, { name: 'keynote', minReplicas: 12 })];
  const { ticks, last, source } = rig({ events });
  await ticks(1);
  expect(last().decision).toMatchObject({ desired: 12, reason: 'event:keynote' });
  source.value = 150;
  await ticks(1);
  expect(last().decision).toMatchObject({ desired: 15, reason: 'forecast' });
});
