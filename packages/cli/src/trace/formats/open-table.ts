import { buffer, text as wholeText } from 'node:stream/consumers';
import type { Job } from '../job.js';
import { LIMITS } from '../limits.js';
import { atMost, type Bytes } from './bytes.js';
import { csvTable } from './csv.js';
import { jsonDocumentTable } from './json-document.js';
import { jsonLinesTable } from './json-records.js';
import { peek } from './peek.js';
import { SNAPSHOT_MARK, snapshotTable } from './snapshot.js';
import type { Table } from './table.js';
import { decode, toLines } from './text.js';

/** How much is looked at to tell a file's form. */
const START = 2 ** 16;
const PROMETHEUS = /"resultType"\s*:\s*"(matrix|vector)"|"values"\s*:\s*\[\s*\[/;

/** Tells the format by the content, whatever the file is called. */
export async function openTable(job: Job, name: string, source: Bytes): Promise<Table> {
  const [chunks, bytes] = await peek(source, START);
  const start = Buffer.concat(chunks);
  if (start.toString('latin1', 0, SNAPSHOT_MARK.length) === SNAPSHOT_MARK) {
    return snapshotTable(await buffer(atMost(job, bytes, LIMITS.wholeBytes, 'A snapshot')), name);
  }

  const [pieces, text] = await peek(decode(job, start, bytes), START);
  const opening = pieces.join('').slice(0, START);
  if (isJsonLines(opening)) return jsonLinesTable(job, toLines(job, text));
  if (/^\s*(\{\s*["}]|\[\s*[[{\]])/.test(opening)) {
    return jsonDocumentTable(job, await wholeText(atMost(job, text, LIMITS.wholeBytes, 'JSON that is not JSON Lines')));
  }
  const [first, all] = await peek(toLines(job, text), 2 * START);
  return csvTable(
    job,
    first.flatMap(({ lines }) => lines),
    all,
  );
}

// The first line may be cut short, as by `tail -c`, and the sample may end inside the last.
function isJsonLines(opening: string): boolean {
  if (PROMETHEUS.test(opening)) return false;
  const lines = opening
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .slice(0, 20);
  // One line that fills the sample is a request with its prompt, unless it opens a list of records.
  if (lines.length === 1) return opening.length === START && /^\{\s*"(?!data")/.test(lines[0]!);
  const whole = lines.filter((line) => /^\{\s*".*\},?$/s.test(line));
  return whole.length >= Math.max(1, lines.length / 2) && !/^(\[|\{$)|\[$/.test(lines[0]!);
}
