import fc from 'fast-check';
import { expect, it } from 'vitest';
import { formatDuration, localTime, parseDuration } from '../index.js';

const utc = (text) => Date.parse(`${text}Z`);

it.each([
  ['Europe/Berlin', '2026-03-27T09:00', '2026-03-27T08:00'],
  ['Europe/Berlin', '2026-03-30T09:00', '2026-03-30T07:00'],
  ['Europe/Berlin', '2026-03-29T01:59', '2026-03-29T00:59'],
  ['Europe/Berlin', '2026-03-29T03:00', '2026-03-29T01:00'],
  ['Europe/Berlin', '2026-10-25T02:30', '2026-10-25T00:30'],
  ['Europe/Berlin', '2026-10-25T03:00', '2026-10-25T02:00'],
  ['America/New_York', '2026-11-01T01:30', '2026-11-01T05:30'],
  ['America/St_Johns', '2026-01-01T00:00', '2026-01-01T03:30'],
  ['Australia/Lord_Howe', '2026-10-04T02:30', '2026-10-03T15:30'],
  ['Europe/London', '2026-01-01T00:00', '2026-01-01T00:00'],
])('in %s, %s is %s in UTC', (zone, reading, time) => {
  expect(localTime(zone).wallClock(utc(time))).toBe(utc(reading));
  expect(localTime(zone).timeOf(utc(reading))).toBe(utc(time));
});

it('puts a skipped reading just after the change, and reads a repeated hour twice', () => {
  const berlin = localTime('Europe/Berlin');
  expect(berlin.timeOf(utc('2026-03-29T02:30'))).toBe(utc('2026-03-29T01:30'));
  expect(berlin.wallClock(utc('2026-10-25T01:30'))).toBe(utc('2026-10-25T02:30'));
});

it('reads durations, and what it writes', () => {
  expect(['500ms', '1.5h', '1h30m', '7d'].map(parseDuration)).toEqual([500, 5.4e6, 5.4e6, 6.048e8]);
  fc.assert(
    fc.property(fc.nat(), (ms) => parseDuration(formatDuration(ms)) === ms),
    { seed: 1 },
  );
});

it.each(['', '10', '-5m', '5 m', '1w', 'm'])('refuses the duration %j', (text) => {
  expect(() => parseDuration(text)).toThrow('a duration with a unit');
});
