import { fileError } from '../input-errors.js';
import { figure, plural } from '../text/format.js';
import type { ReadingOptions } from './options.js';

/** One reading of one file, as each part of the reader sees it. */
export interface Job {
  readonly name: string;
  readonly options: ReadingOptions;
  /** The error for a file that cannot be read rightly. */
  refuse(problem: string, line?: number): Error;
  /** Keeps what was assumed, to be told if the reading succeeds. */
  note(message: string): void;
  /** The same for a row that is left out. `kind` completes "rows that…". */
  omit(kind: string, line: number | undefined, describe: () => string): void;
  notes(): string[];
}

/** Of each kind of row that is left out, so many are named, and the rest are counted. */
const NAMED = 5;

export function createJob(name: string, options: ReadingOptions): Job {
  const [notes, omitted] = [new Set<string>(), new Map<string, number>()];
  const countOf = ([kind, count]: [string, number]): string[] =>
    count > NAMED ? [`left out ${plural(count - NAMED, 'more row')} that ${kind}: ${figure(count)} in all`] : [];
  return {
    name,
    options,
    refuse: (problem, line) => fileError(name, line || undefined, problem),
    note: (message) => void notes.add(message),
    omit(kind, line, describe) {
      omitted.set(kind, (omitted.get(kind) ?? 0) + 1);
      if (omitted.get(kind)! <= NAMED) notes.add(`left out ${line ? `line ${line}` : 'a row'}, ${describe()}`);
    },
    notes: () => [...notes, ...[...omitted].flatMap(countOf)],
  };
}
