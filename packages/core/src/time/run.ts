import { SECOND_MS } from './duration.js';

/** Samples in a row, timed by their own clock: ticks may come faster than samples do, or read one twice. */
export type Run = { readonly time: number; readonly lastedMs: number };

/** Timers and scrapes run a little early or late, which must not cost a whole sample. */
const JITTER_MS = 5 * SECOND_MS;
const LONGEST_GAP_STEPS = 3;

/** The run after a sample that was measured at `time`. A long gap is not time in which anything was seen. */
export function extend(run: Run | undefined, time: number, stepMs: number): Run {
  if (!run) return { time, lastedMs: 0 };
  const gapMs = Math.max(0, time - run.time);
  return { time, lastedMs: run.lastedMs + (gapMs > LONGEST_GAP_STEPS * stepMs ? stepMs : gapMs) };
}

export const hasLasted = ({ lastedMs }: Run, ms: number): boolean => lastedMs + JITTER_MS >= ms;
