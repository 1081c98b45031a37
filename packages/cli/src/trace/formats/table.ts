import type { Job } from '../job.js';
import { LIMITS, megabytes } from '../limits.js';

/** A row that is not blank. */
export interface TableRow {
  readonly cells: readonly string[];
  /** Absent where the format has no lines to speak of. */
  readonly line?: number;
  /** Why the row could not be split into its cells. */
  readonly fault?: string;
  /** Which series it is of, where several are listed together. */
  readonly series?: string;
}

/** What every format is turned into. */
export interface Table {
  /** One for each column: empty where it has none. */
  readonly names: readonly string[];
  readonly delimiter?: string;
  /** What a row is, if the format itself says so. */
  readonly kind?: 'requests' | 'samples';
  /** In batches, to be read once. */
  readonly rows: AsyncIterable<readonly TableRow[]> | Iterable<readonly TableRow[]>;
}

/** So many rows show the layout. */
export const HEAD_ROWS = 2000;

/** Undefined for what is no record. */
export type Cells = string[] | undefined;
/** Whole lines, in batches. */
export type Lines = AsyncIterable<readonly string[]>;

/** A return at the end of a piece may have its line feed in the next. */
export const LINE_END = /\r?\n|\r(?!$)/;

/** Cuts a text at its line ends, which bounds the memory that a file with none can take. */
export async function* toLines(job: Job, text: AsyncIterable<string>): Lines {
  let [rest, from] = ['', 1];
  for await (const piece of text) {
    const lines = (rest + piece).split(LINE_END);
    if (lines[0]!.length > LIMITS.line)
      throw job.refuse(`it is too long. A line may have ${megabytes(LIMITS.line)}`, from);
    rest = lines.pop()!;
    yield lines;
    from += lines.length;
  }
  // Some tools for Windows still end a file with Ctrl-Z.
  yield [rest.replace('\u001a', '').trimEnd()];
}

/** The rows of a format that has one on each line. `fault` is for the lines that `split` makes nothing of. */
export async function* rowsOfLines(
  text: Lines,
  split: (line: string) => Cells,
  fault: string,
): AsyncGenerator<TableRow[]> {
  let line = 0;
  const rowOf = (one: string): TableRow | false => {
    const cells = split(one);
    line++;
    return cells ? { cells, line } : one.trim() !== '' && { cells: [], line, fault };
  };
  for await (const lines of text) yield lines.map(rowOf).filter((row) => row !== false);
}
