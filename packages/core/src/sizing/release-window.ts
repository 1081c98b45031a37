/** A count that was needed, and how long ago. */
type Mark = { readonly count: number; readonly ageMs: number };

/** The counts needed lately, oldest and largest first. One that a newer count equals or passes is dropped. */
export type ReleaseWindow = readonly Mark[];

/** Timers run a few milliseconds late or early, which must not cost a whole tick. */
const JITTER = 0.01;

/** The window `elapsedMs` later, with `count` needed now. */
export function slide(window: ReleaseWindow, elapsedMs: number, count: number, lengthMs: number): ReleaseWindow {
  const marks: Mark[] = [];
  for (const mark of window) {
    const ageMs = mark.ageMs + elapsedMs;
    if (mark.count > count && ageMs + JITTER * elapsedMs < lengthMs) marks.push({ count: mark.count, ageMs });
  }
  marks.push({ count, ageMs: 0 });
  return marks;
}

export const largestIn = (window: ReleaseWindow): number => window[0]?.count ?? 0;
