import { DAY_MS } from '@prescale/core';
import { figure, percent } from '../text/format.js';
import type { Advice, Result } from './findings.js';
import type { Wish } from './simulated.js';

/** Each day of the week has then been seen twice. */
const AMPLE_MS = 14 * DAY_MS;

/** What to know before trusting the advice: each aim that it missed, and a short history. */
export function caveats({ goal, earlier, later }: Advice, wish: Wish, knownMs: number): string[] {
  const notes = [];
  const missed = (aim: string, show: (result: Result) => string): string =>
    `${aim} was missed: prescale's settings gave ${show(earlier)} on the part that they were chosen on, and ${show(later)} after it.`;
  if (later.replicas > (goal.replicas ?? Infinity)) {
    const aim = `The allowance of ${figure(wish.gpuHoursPerMonth!)} GPU-hours a month`;
    notes.push(missed(aim, ({ gpuHoursPerMonth }) => figure(gpuHoursPerMonth)));
  }
  if (later.unserved > (goal.unserved ?? Infinity)) {
    const aim = `The ${wish.goal === undefined ? 'default ' : ''}goal of at most ${percent(goal.unserved!, 2)} unserved`;
    notes.push(missed(aim, ({ unserved }) => percent(unserved, 2)));
  }
  if (knownMs < AMPLE_MS) {
    notes.push('With under 14 days of history, take this as a first look: no weekly pattern can show.');
  }
  return notes;
}
