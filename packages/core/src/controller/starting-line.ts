import type { Clock } from '../time/clock.js';

/** About what a restore takes. Five hundred loops are then running 8 s after a takeover. */
const SPACING_MS = 15;

/** Resolves when a loop may have its first tick, or at once when `signal` is aborted. */
export type StartingLine = (signal: AbortSignal) => Promise<void>;

/** Lets loops start one by one. Each wait begins when the last has ended, so a busy process starts them more slowly. */
export function createStartingLine(clock: Clock): StartingLine {
  const waiting = new Set<() => void>();
  let isSpacing = false;

  function admitNext(): void {
    const [admit] = waiting;
    isSpacing = admit !== undefined;
    if (isSpacing) clock.after(SPACING_MS, admitNext);
    admit?.();
  }

  return (signal) =>
    new Promise((resolve) => {
      if (signal.aborted) return resolve();
      const admit = (): void => {
        signal.removeEventListener('abort', admit);
        waiting.delete(admit);
        resolve();
      };
      signal.addEventListener('abort', admit);
      waiting.add(admit);
      if (!isSpacing) admitNext();
    });
}
