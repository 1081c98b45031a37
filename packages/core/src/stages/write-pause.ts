import type { ErrorCode, PrescaleError } from '../errors.js';
import { type BackOff, backOff, timeLeft } from '../time/back-off.js';
import { HOUR_MS, MINUTE_MS } from '../time/duration.js';

/** Why writes are paused, and for how long. */
export type WritePause = { readonly code: ErrorCode; readonly wait: BackOff };

const AFTER_RATE_LIMIT = { firstMs: 0.5 * MINUTE_MS, longestMs: 5 * MINUTE_MS };
/** Machines do not come back into stock within a tick, and a quota takes a person to raise. */
const AFTER_NO_CAPACITY = { firstMs: 2 * MINUTE_MS, longestMs: 15 * MINUTE_MS };
const LONGEST_ASKED_MS = HOUR_MS;

/** The pause that follows a failed write. Most failures have none: the next tick simply tries again. */
export function pauseAfter(
  error: PrescaleError,
  previous: WritePause | undefined,
  now: number,
): WritePause | undefined {
  const { code, retryAfterMs } = error;
  if (code !== 'rate-limited' && code !== 'stockout' && code !== 'quota') return undefined;
  if (retryAfterMs !== undefined)
    return { code, wait: { since: now, waitMs: Math.min(retryAfterMs, LONGEST_ASKED_MS) } };
  const range = code === 'rate-limited' ? AFTER_RATE_LIMIT : AFTER_NO_CAPACITY;
  return { code, wait: backOff(previous?.code === code ? previous.wait : undefined, now, range) };
}

/** A lack of capacity holds back only increases. */
export function isPaused(pause: WritePause | undefined, now: number, isIncrease: boolean): pause is WritePause {
  return pause !== undefined && timeLeft(pause.wait, now) > 0 && (isIncrease || pause.code === 'rate-limited');
}
