import type { OptionPath } from '../errors.js';
import { optionError } from './check-options.js';

/** The values that each field of a cron expression allows, rising. Sunday is 0 and January is 1. */
export type Cron = {
  minutes: number[];
  hours: number[];
  days: number[];
  months: number[];
  weekdays: number[];
  /** Where both day fields are restricted, a date need only match one of them. */
  eitherDay: boolean;
};

interface Field {
  label: string;
  least: number;
  most: number;
  /** The names of the values from `least` on. */
  names?: readonly string[];
}

const FIELDS: readonly Field[] = [
  { label: 'minute', least: 0, most: 59 },
  { label: 'hour', least: 0, most: 23 },
  { label: 'day of the month', least: 1, most: 31 },
  { label: 'month', least: 1, most: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { label: 'day of the week', least: 0, most: 7, names: 'sun mon tue wed thu fri sat sun'.split(' ') },
];
const LONGEST_MONTHS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const TERM = /^(?:\*|(\w+)(?:-(\w+))?)(?:\/(\d+))?$/;

/** Reads a five-field cron expression. Throws `invalid-options` for `path` if it is none, or can never fire. */
export function parseCron(text: string, path: OptionPath): Cron {
  const parts = text.trim().split(/\s+/);
  if (parts.length !== FIELDS.length) {
    const problem = 'must have five fields (minute, hour, day of the month, month, day of the week)';
    throw optionError(path, `${problem}, such as "0 9 * * mon-fri", not ${JSON.stringify(text)}`);
  }
  const read = (index: number): number[] =>
    parts[index]!.split(',').flatMap((term) => parseTerm(term, FIELDS[index]!, path));
  const cron = {
    minutes: rising(read(0)),
    hours: rising(read(1)),
    days: rising(read(2)),
    months: rising(read(3)),
    weekdays: rising(read(4).map((weekday) => weekday % 7)),
    eitherDay: !parts[2]!.startsWith('*') && !parts[4]!.startsWith('*'),
  };
  if (!cron.eitherDay && cron.months.every((month) => LONGEST_MONTHS[month - 1]! < cron.days[0]!)) {
    throw optionError(path, `never fires: none of its months has a day ${cron.days[0]}`);
  }
  return cron;
}

/** Whether a cron fires on a date, which is read in UTC. */
export function firesOn({ days, months, weekdays, eitherDay }: Cron, date: Date): boolean {
  const [isDay, isWeekday] = [days.includes(date.getUTCDate()), weekdays.includes(date.getUTCDay())];
  return months.includes(date.getUTCMonth() + 1) && (eitherDay ? isDay || isWeekday : isDay && isWeekday);
}

function parseTerm(term: string, { label, least, most, names = [] }: Field, path: OptionPath): number[] {
  const refuse = (advice: string) => optionError(path, `has ${JSON.stringify(term)} as its ${label}: ${advice}`);
  const match = TERM.exec(term.toLowerCase());
  if (!match) throw refuse('write *, a value or a range a-b, with /step if need be');
  const [, first, last, step] = match;

  const valueOf = (word: string, nameIndex: number): number => {
    const value = nameIndex >= 0 ? least + nameIndex : /^\d+$/.test(word) ? Number(word) : NaN;
    if (value >= least && value <= most) return value;
    throw refuse(`values go from ${least} to ${most}${names.length > 0 ? `, or ${names[0]} to ${names.at(-1)}` : ''}`);
  };
  const from = first ? valueOf(first, names.indexOf(first)) : least;
  // The end's name is sought from the start on, so that `sat-sun` ends at the Sunday that is 7.
  const endIndex = (word: string): number => Math.max(names.indexOf(word), names.indexOf(word, from - least));
  const to = last ? valueOf(last, endIndex(last)) : first && !step ? from : most;
  const stride = Number(step ?? 1);
  if (to < from) throw refuse('a range must rise, so write it as two');
  if (stride < 1 || stride > most) throw refuse(`a step goes from 1 to ${most}`);
  return Array.from({ length: Math.floor((to - from) / stride) + 1 }, (_, i) => from + i * stride);
}

const rising = (values: readonly number[]): number[] => [...new Set(values)].sort((a, b) => a - b);
