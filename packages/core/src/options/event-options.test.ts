import { expect, it } from 'vitest';
import { resolveSizing } from '../internal/index.js';

const oneOff = { name: 'launch', start: '2026-07-01T09:00', duration: '1h', minReplicas: 5 };
const cron = (cron) => ({ start: undefined, cron });

it.each([
  ['2026-07-01T09:00', '2026-07-01T07:00Z'],
  ['2026-01-01 09:00:30.5', '2026-01-01T08:00:30.500Z'],
  ['2026-07-01', '2026-06-30T22:00Z'],
  ['2026-07-01T09:00Z', '2026-07-01T09:00Z'],
  ['2026-07-01T09:00:00-03:30', '2026-07-01T12:30Z'],
  ['2026-07-01T09:00+0545', '2026-07-01T03:15Z'],
  ['2028-02-29', '2028-02-28T23:00Z'],
])('reads a start of %s, in Berlin, as %s', (start, utc) => {
  const { events } = resolveSizing({ events: [{ ...oneOff, start }], timezone: 'Europe/Berlin' });
  expect(events[0].when).toBe(Date.parse(utc));
});

it.each([
  [{ name: undefined }, 'events[1].name is required'],
  [{ start: undefined }, 'events[1] must have a start or a cron'],
  [{ cron: '0 9 * * *' }, 'events[1] must have a start or a cron, not both'],
  [{ start: '2026-02-29T09:00' }, 'events[1].start must be a date that exists'],
  [{ start: '2026-13-01' }, 'events[1].start must be a date that exists'],
  [{ start: '2026-07-01T25:00' }, 'events[1].start must be a date that exists'],
  [{ start: 'July 1, 2026' }, 'not "July 1, 2026"'],
  [{ duration: undefined }, 'events[1] must have a duration or an end'],
  [{ duration: '0s' }, 'events[1].duration must be a duration with a unit, from 1s to 366d'],
  [{ end: '2026-07-02' }, 'events[1] must have a duration or an end, not both'],
  [{ duration: undefined, end: '2026-07-01' }, 'events[1].end must be after start'],
  [{ ...cron('0 9 * * *'), end: '2026-07-02' }, 'events[1].end is for a one-off'],
  [{ minReplicas: undefined, ignore: false }, 'events[1] does nothing'],
  [{ multiplier: 0 }, 'events[1].multiplier must be a number from 0.01 to 1000, not 0'],
  [{ minReplica: 3 }, 'events[1].minReplica is not an option. Did you mean minReplicas?'],
  [cron('0 0 9 * * *'), 'events[1].cron must have five fields'],
  [cron('60 9 * * *'), 'events[1].cron has "60" as its minute: values go from 0 to 59'],
  [cron('0 9 * june *'), 'events[1].cron has "june" as its month: values go from 1 to 12, or jan to dec'],
  [cron('0 9 * * fri-mon'), 'events[1].cron has "fri-mon" as its day of the week: a range must rise'],
  [cron('*/0 9 * * *'), 'a step goes from 1 to 59'],
  [cron('0 9 ? * *'), 'events[1].cron has "?" as its day of the month: write *'],
  [cron('0 9 31 feb,apr *'), 'events[1].cron never fires: none of its months has a day 31'],
])('refuses an event with %o', (change, message) => {
  const error = { code: 'invalid-options', message: expect.stringContaining(message) };
  expect(() => resolveSizing({ events: [oneOff, { ...oneOff, ...change }] })).toThrow(expect.objectContaining(error));
});
