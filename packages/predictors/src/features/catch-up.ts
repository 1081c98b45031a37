import type { History } from '@prescale/core';

/** A few milliseconds' work at a start, when the code is still cold. */
const STEPS_A_SLICE = 60;

/** Something that takes in a history step by step. */
export interface Follower {
  /** The newest step taken in. */
  readonly last: number;
  advance(history: History, step: number): void;
}

/** Brings a follower to the end of the history, in slices. */
export function* catchUp(follower: Follower, history: History): Generator<void> {
  while (history.last - follower.last > STEPS_A_SLICE) {
    yield;
    follower.advance(history, follower.last + STEPS_A_SLICE);
  }
  follower.advance(history, history.last);
}
