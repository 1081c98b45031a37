import { CsvError, type Options, parse } from 'csv-parse/sync';
import { NUMBER, timeLikeness } from '../cells/parse-time.js';
import { commonest } from '../commonest.js';
import { LIMITS } from '../limits.js';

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

export const CSV_OPTIONS: Options = {
  trim: true,
  relax_quotes: true,
  relax_column_count: true,
  record_delimiter: '\n',
};

// The comma is last, as it also turns up inside the dates and numbers of the others.
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_LINES = 200;

/** The delimiter that leaves most lines with a time in one column, or else with a number, which may count from the start. */
export function findDialect(lines: readonly string[]): Dialect | undefined {
  const sample = [...lines.keys()]
    .filter((i) => /^\s*[^\s#]/.test(lines[i]!) && /\d/.test(lines[i]!))
    .slice(0, SAMPLE_LINES);
  const dated = bestDialect(lines, sample, mostLikeTime);
  // Among times from the start, a few numbers look like dates by chance.
  if (dated && dated.rows > sample.length / 2) return dated;
  const counted = bestDialect(lines, sample, (cells) => cells.findIndex((cell) => NUMBER.test(cell)));
  return (counted?.rows ?? 0) > 2 * (dated?.rows ?? 0) ? counted : dated;
}

function bestDialect(
  lines: readonly string[],
  sample: readonly number[],
  findTime: (cells: readonly string[]) => number,
): (Dialect & { rows: number }) | undefined {
  const declared = /^"?sep=(.)/i.exec(lines[0] ?? '')?.[1];
  let best: (Dialect & { score: number; rows: number }) | undefined;
  for (const delimiter of declared && declared !== '"' ? [declared] : DELIMITERS) {
    const timed = sample
      .map((index) => ({ index, cells: cellsOf(lines[index]!, delimiter) }))
      .map(({ index, cells }) => ({ index, width: cells.length, timeAt: findTime(cells) }))
      .filter(({ timeAt }) => timeAt >= 0);
    if (timed.length === 0) continue;
    const timeAt = commonest(timed.map((row) => row.timeAt).reverse());
    const rows = timed.filter((row) => row.timeAt === timeAt);
    const width = commonest(rows.map((row) => row.width).reverse());
    const score = rows.length * (width > 1 ? 2 : 1);
    // A block above the header may hold times too, as in "Start time,2025-03-01".
    const wide = rows.filter((row) => row.width >= Math.min(width, timeAt === 0 ? 2 : width));
    const first = wide.find(({ index }) => !isTitle(lines, index, delimiter)) ?? wide[0]!;
    if (score > (best?.score ?? 0)) best = { delimiter, start: first.index, width, timeAt, score, rows: rows.length };
  }
  return best;
}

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
export function recordsOf(text: string, delimiter: string): string[][] | undefined {
  try {
    return parse(text, { ...CSV_OPTIONS, delimiter });
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}

/** The cells of one line. If its last cell goes on in the next line, that is closed. */
export function cellsOf(line: string, delimiter: string): string[] {
  if (!line.includes('"')) return line.split(delimiter).map((cell) => cell.trim());
  return (recordsOf(line, delimiter) ?? recordsOf(`${line}"`, delimiter))?.[0] ?? [];
}
