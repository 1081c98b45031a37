import { DAY_MS, HOUR_MS, localTime, MINUTE_MS, SECOND_MS } from '@prescale/core';
import type { DateOrder, TimeUnit } from '../options.js';
import { parseDate } from './parse-date.js';

export const TIME_HINT =
  'ISO 8601, such as 2025-03-01T06:00:00Z, epoch seconds or milliseconds, or a local date with its year';

/** When something happened. */
export interface Moment {
  /** Epoch milliseconds. */
  readonly time: number;
  /** How much later the wall clock reads the same again, in the hour that repeats. */
  readonly againMs?: number;
  /** Whether the wall clock jumps over this reading. */
  readonly isSkipped?: boolean;
}

export interface TimeSpelling {
  /** Of times with no offset. */
  readonly timezone: string;
  readonly order?: DateOrder;
  /** Of plain numbers that do not count from the epoch: from the start of the file, or a spreadsheet's days. */
  readonly unit?: TimeUnit;
}

/** Where a file that counts from its start is taken to begin: a Monday's midnight. */
export const ELAPSED_START = Date.UTC(2024, 0, 1);
export const NUMBER = /^\d+([.,]\d+)?(e[+-]?\d+)?$/i;
const COMPACT = /^((?:19|20)\d\d[01]\d[0-3]\d)(?:[T_ ]?([0-2]\d)([0-5]\d)([0-5]\d)?((?:\.\d+)?(?:Z|[+-]\d{4})?))?$/;
const CLOCK = /(?<![\d+])(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)?(?:\s?([ap])\.?\s?m\b\.?)?/i;
const ZONE = /^\s*([a-z]{1,5})?\s*(?:([+−-])(\d\d?):?([0-5]\d)?(?: [a-z]{3,5})?)?( \d{4})?\s*(?:\(.*\)|\[.*\]|\])?$/i;

// CST and IST each name several zones, so they are left to `--timezone`.
const ZONE_HOURS = new Map(
  Object.entries({ Z: 0, UT: 0, UTC: 0, GMT: 0, BST: 1, CET: 1, CEST: 2, EET: 2, EEST: 3, JST: 9, KST: 9 }).concat(
    Object.entries({ AEST: 10, AEDT: 11, EST: -5, EDT: -4, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7 }),
  ),
);
/** A spreadsheet's number for 1 January 1970. */
const SERIAL_EPOCH = 25_569;
const LONGEST = 100;

/** Makes a reader of times, which gives undefined for what is none. */
export function timeParser({ timezone, order, unit }: TimeSpelling): (text: string) => Moment | undefined {
  if (unit === 's' || unit === 'ms') {
    return (cell) => {
      const ms = NUMBER.test(cell) ? Number(cell.replace(',', '.')) * (unit === 's' ? SECOND_MS : 1) : NaN;
      return ms < 1e14 ? { time: ELAPSED_START + Math.floor(ms + 0.001) } : undefined;
    };
  }
  const zone = localTime(timezone);
  const onWallClock = (reading: number): Moment => {
    const time = zone.timeOf(reading);
    if (zone.wallClock(time) !== reading) return { time, isSkipped: true };
    const againMs = reading + DAY_MS - zone.wallClock(time + DAY_MS);
    return againMs > 0 && zone.wallClock(time + againMs) === reading ? { time, againMs } : { time };
  };
  // Rows mostly share their date and zone with the row before.
  const dateOf = rememberingLast((text) => parseDate(text, order));
  const zoneOf = rememberingLast((text) => parseZone(text, timezone));

  return (cell) => {
    if (cell.length > LONGEST) return undefined;
    const compact = COMPACT.exec(cell);
    if (!compact && NUMBER.test(cell)) {
      const number = Number(cell.replace(',', '.'));
      if (!unit || number >= 1e6) return fromEpoch(number);
      return onWallClock(Math.round(((number - SERIAL_EPOCH) * DAY_MS) / SECOND_MS) * SECOND_MS);
    }
    const text = compact
      ? `${compact[1]} ${compact[2] ?? 0}:${compact[3] ?? '00'}:${compact[4] ?? '00'}${compact[5] ?? ''}`
      : cell;
    const clock = CLOCK.exec(text) ?? undefined;
    const after = zoneOf(clock ? text.slice(clock.index + clock[0].length) : '');
    const reading =
      dateOf(text.slice(0, clock?.index).replace(/:$/, '') + after.rest) + (clock ? sinceMidnight(clock) : 0);
    if (Number.isNaN(reading - (after.offsetMs ?? 0))) return undefined;
    return after.offsetMs === undefined ? onWallClock(reading) : { time: reading - after.offsetMs };
  };
}

/** The size of the number tells its unit, for any time from 1973 to 5138. */
function fromEpoch(number: number): Moment | undefined {
  if (number >= 1e20) return undefined;
  const ms = number < 1e11 ? number * 1e3 : number < 1e14 ? number : number < 1e17 ? number / 1e3 : number / 1e6;
  return { time: Math.floor(ms + 0.001) };
}

function sinceMidnight([, hours, minutes, seconds = '0', fraction, half]: RegExpExecArray): number {
  const [h, m, s] = [Number(hours), Number(minutes), Number(seconds)];
  if (h > (half ? 12 : m + s === 0 ? 24 : 23) || m > 59 || s > 60) return NaN;
  const hour = half ? (h % 12) + (/p/i.test(half) ? 12 : 0) : h;
  return hour * HOUR_MS + m * MINUTE_MS + s * SECOND_MS + (fraction ? Number(fraction.slice(1, 4).padEnd(3, '0')) : 0);
}

/** What follows the clock: a zone, and any of the date that comes last. */
function parseZone(text: string, timezone: string): { offsetMs?: number; rest: string } {
  const match = ZONE.exec(text);
  if (!match) return { rest: ` ${text}` };
  const [, name, sign, hours, minutes = 0, rest = ''] = match;
  if (sign) {
    const size = Number(hours) > 14 ? NaN : Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS;
    return { offsetMs: sign === '+' ? size : -size, rest };
  }
  const known = ZONE_HOURS.get(name?.toUpperCase() ?? '');
  if (known !== undefined) return { offsetMs: known * HOUR_MS, rest };
  return name && name !== 'Uhr' && timezone === 'UTC' ? { offsetMs: NaN, rest } : { rest };
}

function rememberingLast<Result>(compute: (text: string) => Result): (text: string) => Result {
  let last: { text: string; result: Result } | undefined;
  return (text) => (last?.text === text ? last : (last = { text, result: compute(text) })).result;
}

export const LIKENESS = { none: 0, serial: 1, epoch: 2, date: 3 } as const;

// Any zone but UTC, so that the name of a zone passes.
const inAnyOrder = (['dmy', 'mdy', 'ymd'] as const).map((order) => timeParser({ timezone: 'Etc/GMT', order }));

/** How surely a cell is a time. A number may be a value that only looks like one. */
export function timeLikeness(cell: string): number {
  if (!/\d\d/.test(cell)) return LIKENESS.none;
  if (!NUMBER.test(cell)) return inAnyOrder.some((parse) => parse(cell)) ? LIKENESS.date : LIKENESS.none;
  const number = Number(cell.replace(',', '.'));
  if (number > 30_000 && number < 60_000) return LIKENESS.serial;
  const year = new Date(inAnyOrder[0]!(cell)?.time ?? NaN).getUTCFullYear();
  // What would be earlier is more likely a day or two of milliseconds.
  return year >= 1990 && year < 2100 ? LIKENESS.epoch : LIKENESS.none;
}
