import { HOUR_MS, MINUTE_MS } from '@prescale/core';
import { isoTime, quoted } from '../../text/format.js';
import { ELAPSED_START, LIKENESS, TIME_HINT, timeParser, type TimeSpelling } from '../cells/parse-time.js';
import { FORMAT_HINT } from '../formats/csv.js';
import type { TableRow } from '../formats/table.js';
import type { Job } from '../job.js';
import type { TimeUnit } from '../options.js';
import { rhythmOf } from '../rhythm.js';
import { type Column, findColumns, listed } from './columns.js';

/** Where the time is, and how it may be spelled. */
export interface TimeColumn {
  /** One, or those of a date and a clock. */
  readonly columns: readonly Column[];
  /** Several while day and month could be either way round. */
  readonly spellings: readonly TimeSpelling[];
  readonly textOf: (row: TableRow) => string;
  /** Good enough to find the layout: in the first spelling that fits. NaN where there is none. */
  readonly timeOf: (row: TableRow) => number;
}

export const TIME_NAME = /time|date|zeit|datum|fecha|start|created|received|arriv|(^|[^a-z])(ts|t|ds|at|epoch|when)$/i;
const PLAIN_NAME = /^[@_]?(timestamp|time|ts|date ?time)$/i;
const START_NAME = /start|begin|arriv|receiv|creat|submit|offset/i;
/** A name that gives the unit, so that no flag has to. */
const SECONDS_NAME =
  /^((time|timestamp|elapsed|offset|arrival)[ _.(-]*)?(seconds?|secs?)\)?$|^(time|arrival)[ _(]+s\)?$/i;
const ELAPSED_HINT = 'If times count from the start of the file, give --time-unit s or ms';

export function findTimeColumn(job: Job, head: readonly TableRow[], all: readonly Column[]): TimeColumn {
  const { timeColumn, dateOrder, timezone = 'UTC' } = job.options;
  const chosen =
    timeColumn === undefined ? [likeliest(job, head, all)] : findColumns(job, all, '--time-column', timeColumn);
  if (chosen.length > 2) throw job.refuse('--time-column takes one column, or two as in date+time');
  const first = chosen[0]!;
  const isDateOnly = chosen.length === 1 && first.likeness === LIKENESS.date && !first.sample.join().includes(':');
  const clocks = all.filter(({ sample }) => /^\d\d?:\d\d/.test(sample[sample.length >> 1] ?? ''));
  const clock = clocks.find(({ index }) => index > first.index) ?? clocks[0];
  const columns = isDateOnly && clock ? [first, clock] : chosen;
  const [a, b] = [first.index, columns[1]?.index];
  const textOf = ({ cells }: TableRow): string =>
    b === undefined ? (cells[a] ?? '') : `${cells[a] ?? ''} ${cells[b] ?? ''}`.trim();

  const isInUtc = columns.some(({ name }) => /(^|[^a-z])(utc|gmt)\W?$/i.test(name));
  const spelling = { timezone: isInUtc ? 'UTC' : timezone, unit: unitOf(job, first) };
  const isInFigures = first.sample.some((cell) => /(?<![\d:./-])\d\d?([./-]) ?\d\d?\1 ?\d\d/.test(cell));
  const orders = dateOrder || !isInFigures ? [dateOrder] : (['dmy', 'mdy', 'ymd'] as const);
  const spellings = orders.map((order) => ({ ...spelling, order }));
  const parsers = spellings.map(timeParser);
  const timeOf = (row: TableRow): number => parsers.map((parse) => parse(textOf(row))).find(Boolean)?.time ?? NaN;
  return { columns, spellings, textOf, timeOf };
}

function likeliest(job: Job, head: readonly TableRow[], all: readonly Column[]): Column {
  // A constant, such as the date of the export, is not the time of a row.
  const rank = ({ name, likeness, sample }: Column): number =>
    (PLAIN_NAME.test(name) ? 16 : 0) + (new Set(sample).size > 1 ? 8 : 0) + (TIME_NAME.test(name) ? 4 : 0) + likeness;
  const [best, ...others] = all.filter(({ likeness }) => likeness > 0).sort((a, b) => rank(b) - rank(a));
  const numeric = all.filter(({ holds }) => holds === 'numbers');
  const named = (...names: RegExp[]) => names.flatMap((form) => numeric.filter(({ name }) => form.test(name)))[0];
  const counted = named(SECONDS_NAME, PLAIN_NAME, ...(job.options.timeUnit ? [START_NAME, TIME_NAME] : []));
  // A count of tokens may look like a spreadsheet's day, and an id like the epoch's seconds.
  const isSure =
    best && (TIME_NAME.test(best.name) || best.likeness > LIKENESS[named(PLAIN_NAME) ? 'epoch' : 'serial']);
  if (counted && (job.options.timeUnit || !isSure)) return counted;
  if (!best) {
    const { fault, cells, line } = head.find((row) => row.fault) ?? head[0] ?? { cells: [] };
    const remedy = `${job.options.timeUnit ? 'Name' : `${ELAPSED_HINT}, and name`} their column with --time-column`;
    const problem = `${quoted(cells.join())} has no time in it. A time must be ${TIME_HINT}. ${remedy}. ${FORMAT_HINT}`;
    throw job.refuse(fault ?? problem, line);
  }
  const peers = others.filter((one) => rank(one) === rank(best) && !PLAIN_NAME.test(one.name));
  const rivals = [best, ...peers.filter(({ holds, name }) => holds === 'text' || TIME_NAME.test(name))];
  const chosen = rivals.find(({ name }) => START_NAME.test(name)) ?? best;
  if (rivals.length > 1)
    job.note(`of ${listed(rivals)}, the time is read from ${listed([chosen])}. --time-column names another`);
  return chosen;
}

/** What small numbers count is never guessed: a flag, the name or their rhythm shows it. */
function unitOf(job: Job, column: Column): TimeUnit | undefined {
  const { name, likeness, sample } = column;
  const [named, example] = [listed([column]), quoted(sample[0] ?? '')];
  if (likeness > LIKENESS.serial) {
    if (job.options.timeUnit)
      throw job.refuse(`--time-unit is for times that count from the start, and ${named} holds dates`);
    if (!sample.every((cell) => /^\d([.,]\d{1,6})?e\+?\d+$/i.test(cell))) return undefined;
    const remedy = 'Export them again, with the column formatted as a whole number or a date';
    throw job.refuse(`times such as ${example} have lost their last digits, as a spreadsheet rounds them. ${remedy}`);
  }
  const unit = job.options.timeUnit ?? (SECONDS_NAME.test(name) ? 's' : undefined);
  if (unit && unit !== 'days')
    job.note(`${named} counts from the start of the file, which is taken to be ${isoTime(ELAPSED_START)}`);
  if (unit) return unit;
  const problem = `${job.options.timeColumn ? '--time-column ' : ''}${named} must hold ${TIME_HINT}, not ${example}`;
  if (likeness === LIKENESS.none) throw job.refuse(`${problem}. ${ELAPSED_HINT}`);

  // Minutes and hours are long fractions of a day. As seconds, they would be an even stream or a flood of requests.
  const times = sample.flatMap((cell) => timeParser({ timezone: 'UTC', unit: 'days' })(cell)?.time ?? []);
  const stepMs = (Math.max(...times) - Math.min(...times)) / times.length;
  const isFine =
    sample.some((cell) => /[.,]\d{5}/.test(cell)) && (stepMs < MINUTE_MS || (rhythmOf(times) ?? NaN) <= HOUR_MS);
  if (isFine || /date|day|datum|fecha/i.test(name)) return 'days';
  throw job.refuse(`${example} in ${named} may be a spreadsheet's day: then give --time-unit days. ${ELAPSED_HINT}`);
}
