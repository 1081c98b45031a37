import type { Range } from '../series.js';

const FEWEST_STEPS = 10;

/** The nearest view that lies within a trace of `steps`, and is not too close to read. */
export function confined({ from, to }: Range, steps: number): Range {
  const length = Math.min(steps, Math.max(FEWEST_STEPS, to - from));
  const first = Math.max(0, Math.min(steps - length, (from + to - length) / 2));
  return { from: first, to: first + length };
}

/** The step at a place in a view: 0 is its left edge, and 1 its right. */
export function stepAt({ from, to }: Range, place: number): number {
  return from + place * (to - from);
}

/** The opposite of `stepAt`. */
export function placeOf({ from, to }: Range, step: number): number {
  return (step - from) / (to - from);
}

/** A view `factor` times as long, in which the step at `place` stays where it is. */
export function zoomed(view: Range, factor: number, place: number): Range {
  const length = Math.max(FEWEST_STEPS, factor * (view.to - view.from));
  const from = stepAt(view, place) - place * length;
  return { from, to: from + length };
}

/** A view that is later by a share of its own length. */
export function moved(view: Range, share: number): Range {
  return { from: stepAt(view, share), to: stepAt(view, 1 + share) };
}
