import { isPrescaleError, MINUTE_MS, PrescaleError } from '@prescale/core';

/** Why machines could not be ordered. */
interface Refusal {
  readonly reason: 'stockout' | 'quota';
  readonly message: string;
}

/** Remembers that an order failed for want of stock or quota, as the next one would too. */
export interface LastRefusal {
  /** Takes any failure, and keeps only those. */
  note(failure: unknown, now: number): void;
  at(now: number): Refusal | undefined;
  /** An order that failed after it was accepted may leave no shortfall, so this tells the caller to go elsewhere. */
  throwOnce(now: number): void;
}

// How long a refusal still says something about the next order.
const LIFE_MS = 5 * MINUTE_MS;

export function rememberRefusal(): LastRefusal {
  let last: { refusal: Refusal; until: number } | undefined;
  const at = (now: number) => (last && now < last.until ? last.refusal : undefined);

  return {
    at,
    note(failure, now) {
      if (!isPrescaleError(failure) || (failure.code !== 'stockout' && failure.code !== 'quota')) return;
      last = { refusal: { reason: failure.code, message: failure.message }, until: now + LIFE_MS };
    },
    throwOnce(now) {
      const refusal = at(now);
      last = undefined;
      if (refusal) throw new PrescaleError(refusal.reason, refusal.message);
    },
  };
}
