import type { Job } from '../job.js';
import { LIMITS, megabytes } from '../limits.js';
import type { TableRow } from './table.js';

/** Whole lines, and the number of the first. */
export interface Lines {
  readonly lines: readonly string[];
  readonly from: number;
  /** In characters. */
  readonly length: number;
}

/** A return at the end of a piece may have its line feed in the next. */
export const LINE_END = /\r?\n|\r(?!$)/;

/** Cuts a text at its line ends, which bounds the memory that a file with none can take. */
export async function* toLines(job: Job, text: AsyncIterable<string>): AsyncGenerator<Lines> {
  let [rest, from] = ['', 1];
  for await (const piece of text) {
    const lines = (rest + piece).split(LINE_END);
    if (lines[0]!.length > LIMITS.line)
      throw job.refuse(`it is too long. A line may have ${megabytes(LIMITS.line)}`, from);
    rest = lines.pop()!;
    yield { lines, from, length: piece.length };
    from += lines.length;
  }
  // Some tools for Windows still end a file with Ctrl-Z.
  yield { lines: [rest.replace('\u001a', '').trimEnd()], from, length: 0 };
}

/** The rows of a format that has one on each line. `fault` is for the lines that `split` makes nothing of. */
export async function* rowsOfLines(
  text: AsyncIterable<Lines>,
  split: (line: string) => string[] | undefined,
  fault: string,
): AsyncGenerator<TableRow[]> {
  for await (const { lines, from } of text) {
    const rows = lines.map((one, i) => {
      const cells = split(one);
      return cells ? { cells, line: from + i } : one.trim() !== '' && { cells: [], line: from + i, fault };
    });
    yield rows.filter((row) => row !== false);
  }
}
