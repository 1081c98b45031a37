import type { ReadingOptions } from './options.js';

/** One reading of one file, as each part of the reader sees it. */
export interface Job {
  readonly options: ReadingOptions;
  /** The error for a file that cannot be read rightly. */
  refuse(problem: string, line?: number): Error;
  /** Keeps what was assumed or left out, to be told if the reading succeeds. */
  note(message: string): void;
}
