import { Parser } from 'csv-parse';
import { figure, plural, quoted } from '../../text/format.js';
import type { Job } from '../job.js';
import { LIMITS } from '../limits.js';
import { CSV_OPTIONS, type Dialect, findDialect, findHeader } from './csv-head.js';
import { chain } from './peek.js';
import type { Lines, Table, TableRow } from './table.js';

/** What a file that is no table at all may be instead. */
export const FORMAT_HINT =
  'The file must be text in UTF-8, or UTF-16 with a byte-order mark. Save a workbook as CSV, and unpack an archive';

/** A CSV file, whatever its delimiter and whatever is above its header. */
export function csvTable(job: Job, first: readonly string[], text: Lines): Table {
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

async function* parseRows(job: Job, text: Lines, { delimiter, start }: Dialect, columns: number) {
  const parser = new Parser({ ...CSV_OPTIONS, delimiter, skip_empty_lines: true, max_record_size: LIMITS.line });
  const rows: TableRow[] = [];
  let [line, above] = [start, start];
  // Takes each record as it is parsed. `on_record` would cost a copy of the parser's counters for each.
  parser.on('error', () => {}).push = (cells: string[] | null) => {
    if (cells) line = start + parser.info.lines;
    if (cells?.some(Boolean)) rows.push({ cells, line, fault: cells.length > columns ? faultOf(cells) : undefined });
    return true;
  };
  const faultOf = (cells: string[]): string | undefined => {
    const found = `${quoted(cells.join(delimiter))} has ${plural(cells.length, 'cell')}, not ${columns}`;
    return cells.slice(columns).some(Boolean)
      ? `${found}. A cell with ${quoted(delimiter)} in it needs quotes`
      : undefined;
  };
  const parsed = async (feed: (done: (error?: Error | null) => void) => void): Promise<TableRow[]> => {
    if (await new Promise(feed)) throw job.refuse('a quote is out of place, or is never closed', line + 1);
    return rows.splice(0);
  };
  for await (const lines of text) {
    const data = lines.slice(above);
    above = Math.max(0, above - lines.length);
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
