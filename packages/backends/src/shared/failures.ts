import { type ErrorCode, isPrescaleError, PrescaleError, SECOND_MS } from '@prescale/core';
import { systemCode } from '@prescale/core/internal';

const CODE_BY_STATUS: Readonly<Record<number, ErrorCode>> = {
  400: 'invalid-options',
  401: 'permission-denied',
  403: 'permission-denied',
  404: 'not-found',
  408: 'timeout',
  409: 'conflict',
  422: 'invalid-options',
  429: 'rate-limited',
  504: 'timeout',
};

/** What the caller should do about an HTTP status that is not a success. */
export function codeOfStatus(status: number): ErrorCode {
  return CODE_BY_STATUS[status] ?? (status >= 500 ? 'unavailable' : 'invalid-response');
}

const UNANSWERED: readonly ErrorCode[] = ['unavailable', 'timeout', 'aborted', 'invalid-response'];

/** Whether a write that failed with this may have taken effect all the same. */
export function mayHaveLanded(error: unknown): boolean {
  return !isPrescaleError(error) || UNANSWERED.includes(error.code);
}

/** The wait that a `Retry-After` header asks for, as seconds or as a date. */
export function retryAfterMs(header: unknown, now: number): number | undefined {
  if (typeof header !== 'string') return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * SECOND_MS : Date.parse(header) - now;
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

/** The error for a request that got no answer. It has no `cause`, since clients keep request headers in theirs. */
export function noAnswer(service: string, error: unknown, signal: AbortSignal): PrescaleError {
  if (!signal.aborted) {
    // `fetch` keeps the system's error as its cause.
    const why = systemCode(error) ?? systemCode((error as Error | undefined)?.cause) ?? 'no answer';
    return new PrescaleError('unavailable', `${service} could not be reached (${why})`);
  }
  const reason: unknown = signal.reason;
  return isPrescaleError(reason, 'timeout') || (reason as Error | undefined)?.name === 'TimeoutError'
    ? new PrescaleError('timeout', `${service} did not answer in time`)
    : new PrescaleError('aborted', `The request to ${service} was cancelled`);
}
