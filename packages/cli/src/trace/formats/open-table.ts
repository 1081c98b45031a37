import { buffer, text as wholeText } from 'node:stream/consumers';
import { decodeStream } from '../../text/decode.js';
import type { Job } from '../job.js';
import { LIMITS } from '../limits.js';
import { cellsOf, demandsIn } from '../observed.js';
import { atMost, type Bytes } from './bytes.js';
import { csvTable } from './csv.js';
import { jsonDocumentTable } from './json-document.js';
import { jsonLinesTable } from './json-records.js';
import { peek } from './peek.js';
import { LINE_END, rowsOfLines, type Table, toLines } from './table.js';

/** How much is looked at to tell a file's form. */
const START = 2 ** 16;
const SNAPSHOT_MARK = 'PSNP';
/** What the answer of a monitoring service has, and a line of a log has not. */
const ANSWER =
  /"resultType"|"(values|pointlist|(data)?points|(time)?series|frames|MetricDataResults)"\s*:\s*\[\s*[[{]/i;
/** `[time] "GET /path HTTP/1.1" 200 512`, which Apache, nginx and those who follow them have in the middle of a line. */
const ACCESS_LINE = /\[([^[\]]{19,40})\] "(?:([A-Z]+) ([^ ?"]+)(?![^ ?"]))?(?:[^"\\]|\\.)*" (\d{3}|-) (\S+)/;

/** Tells the format by the content, whatever the file is called. */
export async function openTable(job: Job, source: Bytes): Promise<Table> {
  const [chunks, bytes] = await peek(source, SNAPSHOT_MARK.length);
  if (Buffer.concat(chunks).toString('latin1', 0, SNAPSHOT_MARK.length) === SNAPSHOT_MARK) {
    return snapshotTable(job, await buffer(atMost(job, bytes, LIMITS.wholeBytes, 'A snapshot')));
  }
  const [pieces, text] = await peek(decodeStream(bytes), START);
  const opening = pieces.join('').slice(0, START);
  const lines = opening.split(LINE_END).flatMap((line) => line.trim() || []);
  // The first line may be cut short, as by `tail -c`, and the sample may end inside the last.
  const mostAre = (form: RegExp): boolean => lines.filter((line) => form.test(line)).length >= (lines.length / 2 || 1);
  // One line that fills the sample is a request with its prompt, unless it opens a list of records.
  const isJsonLines =
    lines.length === 1
      ? opening.length === START && /^\{\s*"(?!data")/.test(lines[0]!)
      : mostAre(/^\{\s*".*\},?$/s) && !/^(\[|\{$)|\[$/.test(lines[0]!);
  const hasRecords = isJsonLines && !ANSWER.test(opening);
  if (!hasRecords && /^\s*(\{\s*["}]|\[\s*[[{\]])/.test(opening)) {
    return jsonDocumentTable(job, await wholeText(atMost(job, text, LIMITS.wholeBytes, 'JSON that is not JSON Lines')));
  }
  // Lines of a log can be long, so the head is bounded in characters.
  const [first, all] = await peek(toLines(job, text), hasRecords ? 2 ** 21 : 2 ** 17, (some) => some.join().length);
  if (hasRecords) return jsonLinesTable(job, first.flat(), all);
  if (!mostAre(ACCESS_LINE)) return csvTable(job, first.flat(), all);
  const rows = rowsOfLines(all, (line) => ACCESS_LINE.exec(line)?.slice(1), 'it is not a line of an access log');
  return { names: ['time', 'method', 'path', 'status', 'bytes'], kind: 'requests', rows };
}

/** The one demand in a snapshot, as `export` would print it. */
function snapshotTable(job: Job, bytes: Uint8Array): Table {
  const demands = demandsIn(bytes, job.name);
  const held = Object.keys(demands);
  if (held.length > 1)
    throw job.refuse(`it holds the demands ${held.join(', ')}. Choose one with prescale export CONFIG --demand NAME`);
  const { names, rows } = cellsOf(demands[held[0]!]!);
  return { names, kind: 'samples', rows: [rows.map((cells) => ({ cells }))] };
}
