import { HOUR_MS } from '../time/duration.js';

/** Why a sample is not learned, and what is made of it. */
export interface Doubt {
  /**
   * - `partial`: part of the demand may be left out. The value can raise the count, and never lowers it.
   * - `wild`: it is far above all that came before. Until the next samples confirm it, the demand is missing.
   * - `surge`: they have confirmed it. It is followed as a burst.
   * - `collapse`: it is far below what is usual at this time, and is followed slowly.
   * - `counter`: the source gives a running total. The demand is missing, and is not forecast.
   */
  readonly kind: 'partial' | 'wild' | 'surge' | 'collapse' | 'counter';
  /** The same, for a person. */
  readonly reason: string;
  /** @internal For a collapse or a counter: how long it has gone on, in milliseconds. */
  readonly forMs?: number;
}

/** What lasts this long is no passing fault. */
export const LASTING_MS = 2 * HOUR_MS;

/** Whether a sample in this doubt says nothing that could be sized for. */
export const voidsValue = (doubt: Doubt | undefined): boolean => doubt?.kind === 'wild' || doubt?.kind === 'counter';
