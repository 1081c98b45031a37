import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { CsvError, type Info, parse } from 'csv-parse';
import { fileError, unreadable } from '../input-errors.js';

/** The cells of one row that is not blank. */
export interface CsvRecord {
  readonly cells: readonly string[];
  readonly line: number;
}

/** Bounds the memory that a file with no line breaks, or an open quote, can take. */
const LONGEST_ROW = 10_000;

/** Streams the rows of a CSV file. */
export async function* csvRecords(file: string): AsyncGenerator<CsvRecord> {
  // The parser's own count runs on past an open quote, and the rows before a fault may not have been taken yet.
  let lastLine = 0;
  const parser = parse({
    bom: true,
    trim: true,
    // All three, since a file that was appended to may mix them.
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    max_record_size: LONGEST_ROW,
    on_record(cells: string[], { lines }: Info) {
      lastLine = lines;
      return cells.some(Boolean) ? ({ cells, line: lines } as never) : null;
    },
  });
  try {
    yield* pipeline(createReadStream(file), parser, () => {});
  } catch (error) {
    if (!(error instanceof CsvError)) throw unreadable(file, error);
    const problem = 'this is not CSV, or a quote is out of place. A row must be timestamp,value in plain text';
    throw fileError(file, lastLine + 1, problem);
  }
}
