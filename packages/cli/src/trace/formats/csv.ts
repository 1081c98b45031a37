import { Parser } from 'csv-parse';
import { figure, plural, quoted } from '../../text/format.js';
import type { Job } from '../job.js';
import { LIMITS } from '../limits.js';
import { CSV_OPTIONS, type Dialect, findDialect } from './csv-dialect.js';
import { findHeader } from './csv-header.js';
import type { Lines } from './lines.js';
import { chain, peek } from './peek.js';
import type { Table, TableRow } from './table.js';

/** What a file that is no table at all may be instead. */
export const FORMAT_HINT =
  'The file must be text in UTF-8, or UTF-16 with a byte-order mark. Save a workbook as CSV, and unpack an archive';

/** A CSV file, whatever its delimiter and whatever is above its header. */
export async function csvTable(job: Job, source: AsyncIterable<Lines>): Promise<Table> {
  const [opening, text] = await peek(source, 2 ** 17);
  const first = opening.flatMap(({ lines }) => lines);
  const dialect = findDialect(first);
  if (!dialect) throw withoutRows(job, first);
  const { delimiter, start, width, timeAt } = dialect;
  const header = findHeader(first.slice(0, start), dialect);
  // R writes no name over its row numbers.
  const lacksIndex = timeAt === 1 && header.names.length === width - 1 && /time|date/i.test(header.names[0]!);
  const given = lacksIndex ? ['', ...header.names] : header.names;
  const columns = given.length || width;
  if (columns > LIMITS.columns) throw job.refuse(`it has too many columns. It may have ${figure(LIMITS.columns)}`);
  const names = Array.from({ length: columns }, (_, i) => given[i] ?? '');
  return { names, delimiter, rows: chain([header.doubtful], parseRows(job, text, dialect, columns)) };
}

/** Takes each record as it is parsed. `on_record` would cost a copy of the parser's counters for each. */
class RowParser extends Parser {
  readonly rows: { cells: string[]; line: number; fault?: string }[] = [];
  lastLine = 0;

  override push(cells: string[] | null): boolean {
    if (cells === null) return true;
    this.lastLine = this.info.lines;
    if (cells.some(Boolean)) this.rows.push({ cells, line: this.lastLine });
    return true;
  }
}

async function* parseRows(job: Job, text: AsyncIterable<Lines>, { delimiter, start }: Dialect, columns: number) {
  const parser = new RowParser({ ...CSV_OPTIONS, delimiter, skip_empty_lines: true, max_record_size: LIMITS.line });
  parser.on('error', () => {});
  const parsed = async (feed: (done: (error?: Error | null) => void) => void): Promise<TableRow[]> => {
    if (await new Promise(feed)) {
      throw job.refuse('a quote is out of place, or is never closed', start + parser.lastLine + 1);
    }
    const rows = parser.rows.splice(0);
    for (const row of rows) {
      row.line += start;
      if (row.cells.length <= columns || !row.cells.slice(columns).some(Boolean)) continue;
      const found = `${quoted(row.cells.join(delimiter))} has ${plural(row.cells.length, 'cell')}, not ${columns}`;
      row.fault = `${found}. A cell with ${quoted(delimiter)} in it needs quotes`;
    }
    return rows;
  };
  for await (const { lines, from } of text) {
    const data = lines.slice(Math.max(0, start + 1 - from));
    if (data.length > 0) yield await parsed((done) => parser.write(`${data.join('\n')}\n`, done));
  }
  yield await parsed((done) => parser.end(done));
}

function withoutRows(job: Job, lines: readonly string[]): Error {
  if (/^\s*</.test(lines.join(''))) return job.refuse('it is HTML or XML. It must be CSV, JSON or JSON Lines');
  const json = lines.findIndex((line) => /^\s*\{\s*("|$)/.test(line));
  if (json > 0) return job.refuse('JSON starts here, below other text. Remove what is around it', json + 1);
  return job.refuse(`it has no rows of data. A trace needs two or more of timestamp,value. ${FORMAT_HINT}`);
}
