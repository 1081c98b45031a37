/** Positions in a trace, from `from` up to but not including `to`. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

/**
 * Cuts a trace in three, in order of time: to learn from, to choose how much of the change to keep, and to give the
 * verdict. A choice flatters the stretch that it was made on, so the last two are kept apart.
 */
export function stretchesOf(length: number): Record<'learning' | 'choice' | 'verdict', Stretch> {
  const [first, second] = [Math.round(0.65 * length), Math.round(0.8 * length)];
  return {
    learning: { from: 0, to: first },
    choice: { from: first, to: second },
    verdict: { from: second, to: length },
  };
}
