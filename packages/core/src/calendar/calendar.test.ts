import { describe, expect, it } from 'vitest';
import { DAY_MS, HOUR_MS } from '../index.js';
import { resolveSizing } from '../internal/index.js';
import { Calendar } from './calendar.js';

const calendarOf = (events, timezone = 'UTC') => new Calendar(resolveSizing({ events, timezone }).events, timezone);

/** When a cron fires, in UTC, in the days from a date. */
function firings(cron, from, days, timezone) {
  const calendar = calendarOf([{ name: 'e', cron, duration: '1s', ignore: true }], timezone);
  const periods = calendar.between(Date.parse(from), Date.parse(from) + days * DAY_MS);
  return periods.filter(({ ignored }) => ignored).map(({ from }) => new Date(from).toISOString().slice(5, 16));
}

describe('a cron', () => {
  // 1 March 2026 is a Sunday.
  it.each([
    ['0,30 9 * * *', 1, ['03-01T09:00', '03-01T09:30']],
    ['10-50/20 9 * * *', 1, ['03-01T09:10', '03-01T09:30', '03-01T09:50']],
    ['0 */12 * * *', 1, ['03-01T00:00', '03-01T12:00']],
    ['0 3/10 * * *', 1, ['03-01T03:00', '03-01T13:00', '03-01T23:00']],
    ['0 9 * * MON-tue', 7, ['03-02T09:00', '03-03T09:00']],
    ['0 9 * * sat-sun', 7, ['03-01T09:00', '03-07T09:00']],
    ['0 9 * * sun-mon', 7, ['03-01T09:00', '03-02T09:00']],
    ['0 9 * * 7', 7, ['03-01T09:00']],
    ['0 0 31 mar-may *', 100, ['03-31T00:00', '05-31T00:00']],
    ['0 0 4 * fri', 7, ['03-04T00:00', '03-06T00:00']],
    ['0 0 */2 * fri', 21, ['03-13T00:00']],
    ['0 0 29 feb *', 800, ['02-29T00:00']],
  ])('"%s" fires when it should', (cron, days, times) => {
    expect(firings(cron, '2026-03-01', days)).toEqual(times);
  });

  it.each([
    ['0 9 * * *', '2026-03-28', ['03-28T08:00', '03-29T07:00']],
    ['30 2 * * *', '2026-03-28', ['03-28T01:30', '03-29T01:30']],
    ['30 2 * * *', '2026-10-25', ['10-25T00:30', '10-26T01:30']],
  ])('"%s" fires once a day in Berlin from %s, as the clock changes', (cron, from, times) => {
    expect(firings(cron, from, 2, 'Europe/Berlin')).toEqual(times);
  });

  it.each(['2026-03-28', '2026-10-24'])('that is hourly misses no hour from %s', (from) => {
    expect(firings('15 * * * *', from, 3, 'Europe/Berlin')).toEqual(firings('15 * * * *', from, 3));
  });

  it('goes by the local date, on both sides of the date line', () => {
    expect(firings('0 1 * * mon', '2026-03-01', 7, 'Pacific/Kiritimati')).toEqual(['03-01T11:00']);
    expect(firings('0 23 * * mon', '2026-03-01', 7, 'Pacific/Pago_Pago')).toEqual(['03-03T10:00']);
  });

  it('lasts for days after it fires', () => {
    const calendar = calendarOf([{ name: 'e', cron: '0 12 20 dec *', duration: '14d', ignore: true }]);
    const end = Date.parse('2027-01-03T12:00Z');
    expect([calendar.at(end - 1).ignored, calendar.at(end).ignored]).toEqual([true, false]);
  });
});

it('multiplies events that overlap, but not one that overlaps itself', () => {
  const calendar = calendarOf([
    { name: 'a', cron: '0 1,2 * * *', duration: '2h', multiplier: 2 },
    { name: 'b', start: '1970-01-01T03:00', end: '1970-01-01T05:00', multiplier: 3 },
  ]);
  expect([0, 1, 2, 3, 4, 5].map((hour) => calendar.at(hour * HOUR_MS).multiplier)).toEqual([1, 2, 2, 6, 3, 1]);
});
