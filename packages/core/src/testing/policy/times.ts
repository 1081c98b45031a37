import { PrescaleError } from '../../errors.js';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../time/duration.js';
import { isoTimeOrNaN } from '../../time/iso-time.js';
import { localTime } from '../../time/local-time.js';

/**
 * A time on the scenario's wall clock: `06:00` on each day that is played, `mon 06:00`, `weekdays 06:00` or
 * `weekends 06:00` on some of them, `day 2 06:00` on the second, or `2026-01-09T06:00`.
 */
export type When = string;

/** The stretch that is played, from its first step up to its end, in epoch milliseconds. */
export interface Span {
  readonly from: number;
  readonly to: number;
  readonly timezone: string;
}

export const TIME_OF_DAY = '(?:(?:[01]?\\d|2[0-3]):[0-5]\\d|24:00)';
/** By the days of the week that each stands for, from Monday. */
const WEEKDAYS: Readonly<Record<string, readonly number[]>> = {
  ...Object.fromEntries(['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'].map((name, i) => [name, [i]])),
  weekdays: [0, 1, 2, 3, 4],
  weekends: [5, 6],
};
const WHEN = new RegExp(`^(?:day ([1-9]\\d{0,3}) |(${Object.keys(WEEKDAYS).join('|')}) )?(${TIME_OF_DAY})$`);

export const recurs = (when: When): boolean => WHEN.test(when) && !when.startsWith('day');

export function sinceMidnightMs(timeOfDay: string): number {
  const [hours, minutes] = timeOfDay.split(':').map(Number) as [number, number];
  return hours * HOUR_MS + minutes * MINUTE_MS;
}

const dayOf = (time: number, timezone: string): number => Math.floor(localTime(timezone).wallClock(time) / DAY_MS);

/** Day 0 was a Thursday. */
const weekdayOf = (day: number): number => (((day + 3) % 7) + 7) % 7;

/** When the wall clock next reads `timeOfDay`, after `time`. */
export function nextTime(timeOfDay: string, time: number, timezone: string): number {
  const on = (day: number): number => localTime(timezone).timeOf(day * DAY_MS + sinceMidnightMs(timeOfDay));
  const today = dayOf(time, timezone);
  return on(today) > time ? on(today) : on(today + 1);
}

/** Every time that `when` stands for on the days of a span, whether or not that part of the day is played. */
export function occurrences(when: When, { from, to, timezone }: Span): number[] {
  const [, day, weekdays, timeOfDay] = WHEN.exec(when) ?? [];
  if (timeOfDay === undefined) {
    const time = isoTimeOrNaN(when, timezone);
    if (!Number.isNaN(time)) return [time];
    const forms = '06:00, mon 06:00, weekdays 06:00, day 2 06:00 or 2026-01-09T06:00';
    throw new PrescaleError('invalid-options', `${JSON.stringify(when)} is not a time such as ${forms}`);
  }
  const first = dayOf(from, timezone);
  const days = day ? [+day - 1] : Array.from({ length: dayOf(to - 1, timezone) - first + 1 }, (_, i) => i);
  const isNamed = (i: number): boolean => !weekdays || WEEKDAYS[weekdays]!.includes(weekdayOf(first + i));
  return days.filter(isNamed).map((i) => localTime(timezone).timeOf((first + i) * DAY_MS + sinceMidnightMs(timeOfDay)));
}

/** Those that are played. There must be one, as a check of none could not fail. */
export function timesOf(when: When, span: Span): number[] {
  const times = occurrences(when, span).filter((time) => time >= span.from && time < span.to);
  if (times.length === 0) throw notPlayed(when, span);
  return times;
}

export function notPlayed(what: string, span: Span): PrescaleError {
  const played = `from ${nameOf(span.from, span)} until just before ${nameOf(span.to, span)}`;
  return new PrescaleError('invalid-options', `${what} is outside what is played: ${played}`);
}

/** A time as `When` writes it. The day is left out of a span that has only one. */
export function nameOf(time: number, { from, to, timezone }: Span): string {
  const clock = new Date(localTime(timezone).wallClock(time)).toISOString().slice(11, 19).replace(/:00$/, '');
  const [first, day] = [dayOf(from, timezone), dayOf(time, timezone)];
  return day === first && dayOf(to - 1, timezone) === first ? clock : `day ${day - first + 1} ${clock}`;
}
