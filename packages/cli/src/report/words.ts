import { figure } from '../text/format.js';

const AMOUNT = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });
const BRIEF = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3, notation: 'compact' });

/** A quantity of any size, to three digits or else to the unit: `0.0123`, `12.3`, `12,345`. */
export function amount(value: number): string {
  return value >= 1000 ? figure(value) : AMOUNT.format(value);
}

/** The same for an axis: `12.3K`. */
export function briefAmount(value: number): string {
  return value > 0 && value < 0.001 ? value.toExponential(1) : BRIEF.format(value);
}

/** A length of time, in its two largest units: `1 h 30 min`. */
export function lengthOfTime(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const counts = [seconds / 86_400, (seconds / 3600) % 24, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const units = [counts[0] === 1 ? 'day' : 'days', 'h', 'min', 's'];
  const first = counts.findIndex((count) => count > 0);
  if (first < 0) return `${ms} ms`;
  return [first, first + 1].flatMap((unit) => (counts[unit] ? [`${counts[unit]} ${units[unit]}`] : [])).join(' ');
}

/** Times on one zone's clock, spelled alike in every locale. */
export interface WallClock {
  /** `6 Jan 2025` */
  date(time: number): string;
  /** `06:00`, with the seconds if there are any. */
  clock(time: number): string;
  /** `Mon 6 Jan 2025, 06:00` */
  moment(time: number): string;
}

export function wallClockIn(timeZone: string): WallClock {
  const format = new Intl.DateTimeFormat('en-US', {
    ...({ timeZone, weekday: 'short', day: 'numeric', month: 'short', year: 'numeric' } as const),
    ...({ hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' } as const),
  });
  const spell = (pattern: string) => (time: number) =>
    format
      .formatToParts(time)
      .reduce((text, { type, value }) => text.replace(`{${type}}`, value), pattern)
      .replace(/(\d\d:\d\d):00$/, '$1');
  const [date, clock] = ['{day} {month} {year}', '{hour}:{minute}:{second}'];
  return { date: spell(date), clock: spell(clock), moment: spell(`{weekday} ${date}, ${clock}`) };
}
