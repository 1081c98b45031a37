import { type ErrorCode, isPrescaleError, type PrescaleError } from '../errors.js';
import { type BackOff, backOff, type BackOffRange, jitter, timeLeft } from '../time/back-off.js';
import { HOUR_MS, MINUTE_MS } from '../time/duration.js';
import type { Frame } from './frame.js';

/** Why calls are put off, and for how long. */
export type RetryWait = { readonly code: ErrorCode; readonly wait: BackOff };

const AFTER_RATE_LIMIT = { firstMs: 0.5 * MINUTE_MS, longestMs: 5 * MINUTE_MS };
/** Machines do not come back into stock within a tick, and a quota takes a person to raise. */
const AFTER_NO_CAPACITY = { firstMs: 2 * MINUTE_MS, longestMs: 15 * MINUTE_MS };
const LONGEST_ASKED_MS = HOUR_MS;
/** The most of a wait that jitter takes off, or adds to one that a service has asked for. */
const JITTER = 0.25;

const isNoCapacity = (code: ErrorCode): boolean => code === 'stockout' || code === 'quota';

/** The wait that follows a failure. */
export function waitAfter(error: PrescaleError, previous: RetryWait | undefined, frame: Frame): RetryWait {
  const { code, retryAfterMs = NaN } = error;
  const share = JITTER * jitter(frame.runtime.name, frame.now);
  if (retryAfterMs >= 0) {
    return { code, wait: { since: frame.now, waitMs: Math.min(retryAfterMs * (1 + share), LONGEST_ASKED_MS) } };
  }
  const { since, waitMs } = backOff(
    previous?.code === code ? previous.wait : undefined,
    frame.now,
    rangeFor(code, frame),
  );
  // Taken off the start, so that the next wait still doubles the whole.
  return { code, wait: { since: since - share * waitMs, waitMs } };
}

function rangeFor(code: ErrorCode, { intervalMs }: Frame): BackOffRange {
  if (code === 'rate-limited') return AFTER_RATE_LIMIT;
  if (isNoCapacity(code)) return AFTER_NO_CAPACITY;
  // Most faults pass at once, so the first few retries come at the next tick, and none is very late.
  return { firstMs: intervalMs / 4, longestMs: Math.min(16 * intervalMs, 2 * MINUTE_MS) };
}

/** A lack of capacity holds back only increases. */
export function isWaiting(retry: RetryWait | undefined, now: number, isIncrease: boolean): retry is RetryWait {
  return retry !== undefined && timeLeft(retry.wait, now) > 0 && (isIncrease || !isNoCapacity(retry.code));
}

/** Reads, unless the service has lately said that it is asked too often: then that refusal stands for a while. */
export async function withinRateLimit<T>(key: string, frame: Frame, read: () => Promise<T>): Promise<T> {
  const refused = frame.memory.open(`refusal/${key}`, () => new Refusal());
  if (refused.last && isWaiting(refused.last.retry, frame.now, false)) throw refused.last.error;
  try {
    const answer = await read();
    refused.last = undefined;
    return answer;
  } catch (error) {
    if (isPrescaleError(error, 'rate-limited'))
      refused.last = { error, retry: waitAfter(error, refused.last?.retry, frame) };
    throw error;
  }
}

class Refusal {
  last: { error: PrescaleError; retry: RetryWait } | undefined;

  /** A new process may as well ask once. */
  save(): undefined {}
}
