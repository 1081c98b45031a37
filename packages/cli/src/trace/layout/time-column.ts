import { isoTime, quoted } from '../../text/format.js';
import { ELAPSED_HINT, ELAPSED_START, SECONDS_NAME } from '../cells/elapsed.js';
import { LIKENESS, TIME_HINT, timeParser, type TimeSpelling } from '../cells/parse-time.js';
import type { Table, TableRow } from '../formats/table.js';
import type { Job } from '../job.js';
import type { Column } from './columns.js';
import { findColumns, listed } from './find-column.js';

/** Where the time is, and how it may be spelled. */
export interface TimeColumn {
  /** One, or those of a date and a clock. */
  readonly columns: readonly Column[];
  /** Several while day and month could be either way round. */
  readonly spellings: readonly TimeSpelling[];
  textOf(row: TableRow): string;
}

export const TIME_NAME = /time|date|zeit|datum|fecha|start|created|received|arriv|(^|[^a-z])(ts|t|ds|at|epoch|when)$/i;
const PLAIN_NAME = /^[@_]?(timestamp|time|ts|date ?time)$/i;
const START_NAME = /start|begin|arriv|receiv|creat|submit/i;
const CLOCK = /^\d\d?:\d\d/;

export function findTimeColumn(job: Job, table: Table, all: readonly Column[]): TimeColumn {
  return elapsedColumn(job, all) ?? datedColumn(job, table, all);
}

/** Times that are counted from the start of the file. Their unit is never guessed: a flag or the name gives it. */
function elapsedColumn(job: Job, all: readonly Column[]): TimeColumn | undefined {
  const { timeColumn, timeUnit } = job.options;
  const numeric = all.filter(({ holds }) => holds === 'numbers');
  const column =
    timeColumn === undefined
      ? (numeric.find(({ name }) => SECONDS_NAME.test(name)) ?? numeric.find(({ name }) => TIME_NAME.test(name)))
      : findColumns(job, all, '--time-column', timeColumn)[0];
  if (!column && timeUnit) throw job.refuse(`--time-unit needs --time-column, to name one of ${listed(all)}`);
  const isDated = all.some((one) =>
    one === column ? one.likeness > LIKENESS.serial : timeColumn === undefined && holdsDates(one),
  );
  if (!column || (!timeUnit && (isDated || !SECONDS_NAME.test(column.name)))) return undefined;
  if (column.likeness > LIKENESS.serial) {
    throw job.refuse(`--time-unit is for times that count from the start, and ${listed([column])} holds dates`);
  }
  job.note(`${listed([column])} counts from the start of the file, which is taken to be ${isoTime(ELAPSED_START)}`);
  const spellings = [{ timezone: 'UTC', elapsed: timeUnit ?? 's' } as const];
  return { columns: [column], spellings, textOf: ({ cells }) => cells[column.index] ?? '' };
}

/** A count of tokens may look like a spreadsheet's day. */
const holdsDates = ({ likeness, name }: Column): boolean =>
  likeness > LIKENESS.serial || (likeness === LIKENESS.serial && !/token|length/i.test(name));

function datedColumn(job: Job, table: Table, all: readonly Column[]): TimeColumn {
  const { timeColumn, dateOrder, timezone = 'UTC' } = job.options;
  const chosen =
    timeColumn === undefined ? [likeliest(job, table, all)] : findColumns(job, all, '--time-column', timeColumn);
  const first = chosen[0]!;
  const isDateOnly =
    chosen.length === 1 && first.likeness === LIKENESS.date && !first.sample.some((cell) => cell.includes(':'));
  const clocks = all.filter(
    ({ sample }) => sample.length > 0 && sample.filter((cell) => CLOCK.test(cell)).length > sample.length / 2,
  );
  const clock = clocks.find(({ index }) => index > first.index) ?? clocks[0];
  const columns = isDateOnly && clock ? [first, clock] : chosen;
  requireWholeTimes(job, first, columns.length);

  const [a, b] = [first.index, columns[1]?.index];
  const textOf = ({ cells }: TableRow): string =>
    b === undefined ? (cells[a] ?? '') : `${cells[a] ?? ''} ${cells[b] ?? ''}`.trim();
  const isInUtc = columns.some(({ name }) => /(^|[^a-z])(utc|gmt)\W?$/i.test(name));
  const spelling = { timezone: isInUtc ? 'UTC' : timezone, isSerial: first.likeness === LIKENESS.serial };
  const isInFigures = first.sample.some((cell) => /(?<![\d:./-])\d\d?([./-]) ?\d\d?\1 ?\d\d/.test(cell));
  const orders = dateOrder || !isInFigures ? [dateOrder] : (['dmy', 'mdy', 'ymd'] as const);
  return { columns, textOf, spellings: orders.map((order) => ({ ...spelling, order })) };
}

/** The times of the first rows, NaN where there is none, in the spelling that puts them closest together. */
export function headTimes({ head }: Table, time: TimeColumn): number[] {
  const readings = time.spellings.map(timeParser).map((parse) => {
    const times = head.map((row) => parse(time.textOf(row))?.time ?? NaN);
    const known = times.filter(Number.isFinite);
    return { times, count: known.length, spanMs: Math.max(...known) - Math.min(...known) };
  });
  return readings.sort((a, b) => b.count - a.count || a.spanMs - b.spanMs)[0]!.times;
}

function likeliest(job: Job, { head }: Table, all: readonly Column[]): Column {
  // A constant, such as the date of the export, is not the time of a row.
  const rank = ({ name, likeness, sample }: Column): number =>
    (new Set(sample).size > 1 ? 8 : 0) + (TIME_NAME.test(name) ? 4 : 0) + likeness;
  const timed = all.filter(({ likeness }) => likeness > 0).sort((a, b) => rank(b) - rank(a));
  const plain = timed.find(({ name }) => PLAIN_NAME.test(name));
  if (plain) return plain;
  const [best, ...others] = timed;
  if (!best) {
    const faulty = head.find(({ fault }) => fault);
    if (faulty) throw job.refuse(faulty.fault!, faulty.line);
    const remedy = `Name it with --time-column. ${ELAPSED_HINT}`;
    throw job.refuse(`none of ${listed(all)} holds times. A time must be ${TIME_HINT}. ${remedy}`);
  }
  const rivals = [
    best,
    ...others.filter((one) => rank(one) === rank(best) && (one.holds === 'text' || TIME_NAME.test(one.name))),
  ];
  const chosen = rivals.find(({ name }) => START_NAME.test(name)) ?? best;
  if (rivals.length > 1)
    job.note(`of ${listed(rivals)}, the time is read from ${listed([chosen])}. --time-column names another`);
  return chosen;
}

function requireWholeTimes(job: Job, column: Column, parts: number): void {
  const example = quoted(column.sample[0] ?? '');
  if (parts > 2) throw job.refuse('--time-column takes one column, or two as in date+time');
  if (column.likeness === LIKENESS.none) {
    throw job.refuse(`--time-column ${listed([column])} must hold ${TIME_HINT}, not ${example}. ${ELAPSED_HINT}`);
  }
  if (column.sample.every((cell) => /^\d([.,]\d{1,6})?e\+?\d+$/i.test(cell))) {
    const remedy = 'Export them again, with the column formatted as a whole number or a date';
    throw job.refuse(`times such as ${example} have lost their last digits, as a spreadsheet rounds them. ${remedy}`);
  }
}
