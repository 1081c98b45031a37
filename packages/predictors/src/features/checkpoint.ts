import { DAY_MS, type History } from '@prescale/core';
import type { Follower } from './catch-up.js';
import { LAYOUT, type Numbers, putBack, type Taped, writeDown } from './tape.js';

/** A day of steps is a few milliseconds' work. */
const RENEW_AFTER_MS = DAY_MS;

export type SavedCheckpoint = Numbers & { shape: string; last: number };

/**
 * A follower as it was at some step, from which a restored one goes on through the rest of the history. It is renewed
 * once a day and not at each save: the history holds the rest, and a store need not write again what has not changed.
 */
export class Checkpoint {
  private readonly shape: string;
  private saved: SavedCheckpoint | undefined;

  /** `inputs` names whatever, beside the model's spec, decides what the follower holds. */
  constructor(
    private readonly stepMs: number,
    saved: SavedCheckpoint | undefined,
    inputs: readonly string[] = [],
  ) {
    this.shape = JSON.stringify([LAYOUT, ...inputs]);
    this.saved = saved?.shape === this.shape ? saved : undefined;
  }

  /** Whether a new follower, once it has been given to `restore`, has few steps left. */
  isNear(history: History): boolean {
    const from = this.within(history)?.last ?? history.first;
    return (history.last - from) * this.stepMs <= 2 * RENEW_AFTER_MS;
  }

  /** Brings a new follower to the checkpoint, if there is one within the history, and says whether there was. */
  restore(follower: Taped, history: History): boolean {
    this.saved = this.within(history);
    if (this.saved) putBack(follower, this.saved);
    return this.saved !== undefined;
  }

  save(follower: (Follower & Taped) | undefined): SavedCheckpoint | undefined {
    if (follower && (follower.last - (this.saved?.last ?? -Infinity)) * this.stepMs >= RENEW_AFTER_MS)
      this.saved = { shape: this.shape, last: follower.last, ...writeDown(follower) };
    return this.saved;
  }

  private within({ first, last }: History): SavedCheckpoint | undefined {
    return this.saved && this.saved.last >= first && this.saved.last <= last ? this.saved : undefined;
  }
}
