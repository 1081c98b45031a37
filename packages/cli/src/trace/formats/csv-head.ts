import { CsvError, parse } from 'csv-parse/sync';
import { markedText } from '../../text/csv-text.js';
import { parseAmount } from '../cells/parse-amount.js';
import { NUMBER, timeLikeness } from '../cells/parse-time.js';
import { commonest } from '../groups.js';
import { LIMITS } from '../limits.js';
import type { TableRow } from './table.js';

/** How a CSV file is split, and where its data starts. */
export interface Dialect {
  readonly delimiter: string;
  /** The index of the first line of data. */
  readonly start: number;
  /** The usual count of cells in a row. */
  readonly width: number;
  /** A column that holds times. */
  readonly timeAt: number;
}

export const CSV_OPTIONS = { trim: true, relax_quotes: true, relax_column_count: true, record_delimiter: '\n' };

// The comma is last, as it also turns up inside the dates and numbers of the others.
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_LINES = 200;

/** The delimiter that leaves most lines with a time in one column. Undefined if no line has a time or a number. */
export function findDialect(lines: readonly string[]): Dialect | undefined {
  const sample = [...lines.keys()].filter((i) => /^\s*(?![\s#]).*\d/s.test(lines[i]!)).slice(0, SAMPLE_LINES);
  const declared = /^"?sep=([^"])/i.exec(lines[0] ?? '')?.[1];
  const dialects = (declared ? [declared] : DELIMITERS).flatMap((delimiter) => {
    const split = sample.map((index) => ({ index, cells: cellsOf(lines[index]!, delimiter) }));
    return [mostLikeTime, firstNumber].flatMap((findTime) => {
      const places = split.map(({ cells }) => findTime(cells));
      const timeAt = commonest(places.filter((place) => place >= 0).reverse());
      const rows = split.filter((_, i) => places[i] === timeAt);
      const width = commonest(rows.map(({ cells }) => cells.length).reverse());
      // A block above the header may hold times too, as in "Start time,2025-03-01".
      const wide = rows.filter(({ cells }) => cells.length >= Math.min(width, timeAt === 0 ? 2 : width));
      const first = wide.find(({ index }) => !isTitle(lines, index, delimiter)) ?? wide[0];
      // A plain number may count from the start. It weighs less, but more than a few that look like dates by chance.
      const score = rows.length * (width > 1 ? 2 : 1) * (findTime === firstNumber ? 0.4 : 1);
      return first ? [{ delimiter, start: first.index, width, timeAt, score }] : [];
    });
  });
  return dialects.sort((a, b) => b.score - a.score)[0];
}

const firstNumber = (cells: readonly string[]): number => cells.findIndex((cell) => NUMBER.test(cell));

/** A date that stands alone, just above a line of words. */
function isTitle(lines: readonly string[], index: number, delimiter: string): boolean {
  const countOf = (line: string): number => cellsOf(line, delimiter).filter(Boolean).length;
  const isWords = (line: string): boolean => !/\d\d|^#/.test(line) && countOf(line) > 1;
  return countOf(lines[index]!) === 1 && lines.slice(index + 1, index + 4).some(isWords);
}

function mostLikeTime(cells: readonly string[]): number {
  const likeness = cells.slice(0, LIMITS.columns).map(timeLikeness);
  const most = Math.max(0, ...likeness);
  return most > 0 ? likeness.indexOf(most) : -1;
}

/** The records of a short text, or undefined if a quote is left open. */
function recordsOf(text: string, delimiter: string): string[][] | undefined {
  try {
    return parse(text, { ...CSV_OPTIONS, delimiter });
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}

/** The cells of one line. If its last cell goes on in the next line, that is closed. */
function cellsOf(line: string, delimiter: string): string[] {
  if (!line.includes('"')) return line.split(delimiter).map((cell) => cell.trim());
  return (recordsOf(line, delimiter) ?? recordsOf(`${line}"`, delimiter))?.[0] ?? [];
}

/** What the lines above the data hold. */
interface Header {
  /** Empty if there is no header. */
  readonly names: readonly string[];
  /** Rows that may be faulty data rather than titles, and so must not be lost in silence. */
  readonly doubtful: readonly TableRow[];
}

// CloudWatch has `Label` over its times.
const OVER_TIMES = /^_?(time ?(stamp)?|date ?(time)?|label)( ?\(.*\))?$/i;

/** Picks the header out of the titles, comments and blocks of metadata above the data. */
export function findHeader(lines: readonly string[], { delimiter, width, timeAt }: Dialect): Header {
  const rows = rowsOf(lines, delimiter).filter(({ cells }) => cells.some(Boolean) && !/^sep=/i.test(cells[0]!));
  const isComment = ({ cells }: TableRow): boolean => /^#./.test(cells[0]!);
  const namesOf = ({ cells }: TableRow): string[] =>
    cells.map((cell) => markedText(cell) ?? cell.replace(/^#\s*(?=\S)/, '').trim());
  const isOverTimes = (row: TableRow): boolean => OVER_TIMES.test(namesOf(row)[timeAt] ?? '');

  const wide = rows.filter(({ cells }) => width === 1 || cells.slice(1).some(Boolean));
  const named = wide.filter((row) => !isComment(row) && !isData(row.cells, timeAt));
  const header =
    wide.findLast(isOverTimes) ??
    // Cloud Monitoring has a row for each label, of which only some tell its series apart.
    (named.every(({ cells }) => cells.length === width) ? named.findLast(isDistinct) : undefined) ??
    named.at(-1);
  const below = rows.slice(header ? rows.indexOf(header) + 1 : 0);
  const doubtful = below.filter((row) => !isComment(row) && row.cells.some((cell) => /^\d/.test(cell)));
  return { names: header ? namesOf(header) : [], doubtful };
}

function rowsOf(lines: readonly string[], delimiter: string): TableRow[] {
  // A name may have a line break in it, and a title may have a quote that never closes.
  const records = recordsOf(lines.join('\n'), delimiter) ?? lines.map((line) => cellsOf(line, delimiter));
  let line = 0;
  return records.map((cells) => ({ cells, line: (line += cells.join('').split('\n').length) }));
}

function isDistinct({ cells }: TableRow): boolean {
  return new Set(cells).size === cells.length && cells.filter(Boolean).length >= cells.length - 1;
}

function isData(cells: readonly string[], timeAt: number): boolean {
  // pandas numbers the columns that have no names.
  if (cells.filter(Boolean).every((cell, i) => cell === `${i}`)) return false;
  const others = cells.filter((cell, i) => i !== timeAt && cell !== '');
  return (
    cells.some(timeLikeness) || /^\d/.test(cells[timeAt] ?? '') || (others.length > 0 && others.every(parseAmount))
  );
}
