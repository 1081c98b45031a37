import type { ErrorCode } from '@prescale/core';
import { codeOfStatus } from '../shared/failures.js';

// The first match wins: rate limits are worded as quotas too, and both come as a 403.
const CODE_BY_REASON: readonly (readonly [RegExp, ErrorCode])[] = [
  [/RATELIMITEXCEEDED|RATEEXCEEDED|CONCURRENTOPERATIONS/, 'rate-limited'],
  [/RESOURCEPOOLEXHAUSTED|INSUFFICIENTCAPACITY|STOCKOUT/, 'stockout'],
  [/QUOTA/, 'quota'],
  [/RESOURCENOTREADY|ALREADYHASOPERATION/, 'busy'],
  [/PERMISSION|FORBIDDEN/, 'permission-denied'],
];

/** What Google's reasons mean, be they spelt `quotaExceeded` or `QUOTA_EXCEEDED`. `undefined` if none is known. */
export function codeOfReasons(reasons: readonly unknown[]): ErrorCode | undefined {
  const words = reasons.join(' ').replaceAll('_', '').toUpperCase();
  return CODE_BY_REASON.find(([pattern]) => pattern.test(words))?.[1];
}

/** Classes a refusal by its reasons, and failing that by its HTTP status. */
export function codeOfRefusal(status: number, reasons: readonly unknown[]): ErrorCode {
  return codeOfReasons(reasons) ?? (status === 412 ? 'conflict' : codeOfStatus(status));
}

/** The reasons and the message in an error's body, which may lack any part or not be JSON at all. */
export function readRefusal(body: unknown): { reasons: unknown[]; message?: string } {
  const { errors, details, status, message } = (body as { error?: Record<string, unknown> } | null)?.error ?? {};
  const entries = [errors, details].flat() as ({ reason?: unknown } | null | undefined)[];
  return {
    reasons: [...entries.map((entry) => entry?.reason), status].filter((reason) => typeof reason === 'string'),
    message: typeof message === 'string' ? message : undefined,
  };
}
