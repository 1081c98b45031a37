import { isUtf8 } from 'node:buffer';
import type { Job } from '../job.js';
import { LIMITS, megabytes } from '../limits.js';
import type { Bytes } from './bytes.js';

/** Whole lines, and the number of the first. */
export interface Lines {
  readonly lines: readonly string[];
  readonly from: number;
  /** In characters. */
  readonly length: number;
}

const OTHER_FORMATS: readonly (readonly [start: string, advice: string])[] = [
  ['504b0304', 'an Excel workbook or a zip archive. Save the sheet as CSV, or unpack it'],
  ['d0cf11e0', 'an Excel workbook. Save the sheet as CSV'],
  ['50415231', 'a Parquet file. Save it as CSV'],
  ['28b52ffd', 'packed with zstd. Unpack it, or pipe it in through zstdcat'],
  ['fd377a58', 'packed with xz. Unpack it, or pipe it in through xzcat'],
  ['425a6839', 'packed with bzip2. Unpack it, or pipe it in through bzcat'],
];

/** The text of a file that opens with `start`, with a line feed for each kind of line end. */
export async function* decode(job: Job, start: Buffer, bytes: Bytes): AsyncGenerator<string> {
  const encoding = encodingOf(start);
  requireText(job, start, encoding);
  const decoder = new TextDecoder(encoding);
  let isAfterReturn = false;
  for await (const chunk of bytes) {
    const text = decoder.decode(chunk, { stream: true });
    if (text === '') continue;
    yield (isAfterReturn && text.startsWith('\n') ? text.slice(1) : text).replace(/\r\n?/g, '\n');
    isAfterReturn = text.endsWith('\r');
  }
  yield decoder.decode();
}

function encodingOf(start: Buffer): string {
  const [a, b] = start;
  if ((a === 0xff && b === 0xfe) || (a && b === 0)) return 'utf-16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && b)) return 'utf-16be';
  // The sample may end inside a character.
  const whole = start.subarray(0, start.findLastIndex((byte) => byte < 0x80) + 1);
  return isUtf8(whole) || start.toString('hex', 0, 3) === 'efbbbf' ? 'utf-8' : 'windows-1252';
}

function requireText(job: Job, start: Buffer, encoding: string): void {
  const other = OTHER_FORMATS.find(([mark]) => start.toString('hex', 0, 4) === mark);
  if (other) throw job.refuse(`it is ${other[1]}`);
  const text = new TextDecoder(encoding).decode(start.subarray(0, 4096));
  const controls = text.match(/[^\P{Cc}\t\n\r]/gu)?.length ?? 0;
  if (controls > 2 + text.length / 50)
    throw job.refuse('it is not text. It must be CSV, JSON or JSON Lines, or their gzip');
}

/** Cuts a text at its line ends, which bounds the memory that a file with none can take. */
export async function* toLines(job: Job, text: AsyncIterable<string>): AsyncGenerator<Lines> {
  let [rest, from] = ['', 1];
  for await (const piece of text) {
    const lines = piece.split('\n');
    lines[0] = rest + lines[0]!;
    if (lines[0].length > LIMITS.line)
      throw job.refuse(`it is too long. A line may have ${megabytes(LIMITS.line)}`, from);
    const length = rest.length + piece.length;
    rest = lines.pop()!;
    if (lines.length > 0) yield { lines, from, length: length - rest.length };
    from += lines.length;
  }
  // Some tools for Windows still end a file with Ctrl-Z.
  if (rest !== '') yield { lines: [rest.replace('\u001a', '')], from, length: rest.length };
}
