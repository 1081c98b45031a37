import { PrescaleError } from '@prescale/core';
import type { RawAnswer } from './answers.js';

const MAX_REPLY_MIB = 8;
/** Thirty times a page of history, and little for a process that serves every workload to parse. */
export const MAX_REPLY_BYTES = MAX_REPLY_MIB * 2 ** 20;
/** More than the largest fleet has cards. */
const MAX_SERIES = 10_000;

export function hasTooManySeries({ data }: RawAnswer): boolean {
  const result = data?.data?.result;
  return Array.isArray(result) && result.length > MAX_SERIES;
}

/** Whether the driver gave up at `MAX_REPLY_BYTES`. It keeps only the words of its HTTP client's error. */
export function hasTooManyBytes(error: unknown): boolean {
  return String((error as { error?: unknown } | undefined)?.error).startsWith('maxContentLength');
}

export function tooLarge(service: string): PrescaleError {
  const limits = `${MAX_REPLY_MIB} MiB or ${MAX_SERIES.toLocaleString('en-US')} series`;
  return new PrescaleError('invalid-response', `${service} sent more than ${limits}. Aggregate them in the query`);
}
