import type { Context, Notice } from '../contracts/context.js';
import { systemClock } from '../time/clock.js';

/** A context that keeps what is emitted on it. */
export interface RecordingContext extends Context {
  /** Oldest first. */
  readonly notices: readonly Notice[];
}

/** Makes the last argument of a call to a plugin. By default the time is the system's, and it is never aborted. */
export function createContext(options: Partial<Pick<Context, 'now' | 'signal'>> = {}): RecordingContext {
  const { now = systemClock.now(), signal = new AbortController().signal } = options;
  const notices: Notice[] = [];
  return { now, signal, notices, emit: (notice) => void notices.push(notice) };
}
