import { DAY_MS, MINUTE_MS } from './duration.js';

/** Wall-clock arithmetic in one time zone. All times are epoch milliseconds. */
export interface LocalTime {
  /** What the wall clock reads at `time`, as if that reading were in UTC. */
  wallClock(time: number): number;
  /** When the wall clock reads `reading`. A repeated reading gives its first time, a skipped one a time just after. */
  timeOf(reading: number): number;
}

/** The offsets from UTC in force during one UTC day. No zone changes twice in a day. */
interface DayOffsets {
  before: number;
  changesAt: number;
  after: number;
}

const CACHED_DAYS = 512;
const zones = new Map<string, LocalTime>();

/** The wall clock of an IANA time zone, through daylight saving. Fast enough to ask at every step. */
export function localTime(timezone: string): LocalTime {
  if (!zones.has(timezone)) zones.set(timezone, createLocalTime(timezone === 'UTC' ? () => 0 : offsetsOf(timezone)));
  return zones.get(timezone)!;
}

function createLocalTime(offsetAt: (time: number) => number): LocalTime {
  return {
    wallClock: (time) => time + offsetAt(time),
    timeOf(reading) {
      const [before, after] = [offsetAt(reading - DAY_MS), offsetAt(reading + DAY_MS)];
      const hasChanged =
        before !== after && offsetAt(reading - before) === after && offsetAt(reading - after) === after;
      return reading - (hasChanged ? after : before);
    },
  };
}

function offsetsOf(timeZone: string): (time: number) => number {
  const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  const ask = (time: number): number => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+\-−])(\d+):(\d+)/.exec(format.format(time)) ?? [];
    return (sign === '+' ? 1 : -1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
  };
  // Intl takes microseconds a call, so it is asked about each day only once.
  const days = new Map<number, DayOffsets>();
  return (time) => {
    const day = Math.floor(time / DAY_MS);
    let offsets = days.get(day);
    if (!offsets) {
      if (days.size >= CACHED_DAYS) days.clear();
      days.set(day, (offsets = findChange(ask, day * DAY_MS, (day + 1) * DAY_MS)));
    }
    return time < offsets.changesAt ? offsets.before : offsets.after;
  };
}

function findChange(ask: (time: number) => number, from: number, to: number): DayOffsets {
  const [before, after] = [ask(from), ask(to)];
  while (before !== after && to - from > 1) {
    const middle = Math.floor((from + to) / 2);
    if (ask(middle) === before) from = middle;
    else to = middle;
  }
  return { before, changesAt: to, after };
}
