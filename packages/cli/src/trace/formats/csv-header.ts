import { markedText } from '../../text/csv-text.js';
import { parseAmount } from '../cells/parse-amount.js';
import { timeLikeness } from '../cells/parse-time.js';
import { cellsOf, type Dialect, recordsOf } from './csv-dialect.js';
import type { TableRow } from './table.js';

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
