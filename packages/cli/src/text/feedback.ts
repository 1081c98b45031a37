import type { Io } from '../io.js';
import { createProgress } from './progress.js';

export type Warn = (message: string) => void;

/** How a piece of work speaks to the person who waits for it. */
export interface Feedback {
  readonly warn: Warn;
  /** `share` is from 0 to 1, where it is known. */
  readonly progress?: (share?: number) => void;
}

/** Warnings and a progress bar, which share standard error. `clear` wipes the bar before anything else is printed. */
export function createFeedback(
  io: Io,
  conceal = (message: string): string => message,
): { warn: Warn; during: (work: string) => Required<Feedback>; clear: () => void } {
  const bar = createProgress(io);
  const clear = (): void => bar.clear();
  function warn(message: string): void {
    clear();
    io.err(`warning: ${conceal(message)}\n`);
  }
  return { warn, during: (work) => ({ warn, progress: (share) => bar.show(work, share) }), clear };
}
