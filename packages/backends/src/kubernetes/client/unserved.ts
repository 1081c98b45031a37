import { isPrescaleError, type PrescaleError } from '@prescale/core';
import { Refusal } from './refusal.js';

const FORBIDDEN = 403;
const NOT_UNDERSTOOD = [400, 501];

/** Whether a call is forbidden or not served, as opposed to failing for a moment. Asking again would not help. */
export function isUnserved(error: unknown): error is PrescaleError {
  // A 401 has the same code as a missing right, but fails every other call too.
  if (error instanceof Refusal && [FORBIDDEN, ...NOT_UNDERSTOOD].includes(error.status)) return true;
  return isPrescaleError(error) && (error.code === 'not-found' || error.code === 'invalid-response');
}

/** The answer, or `undefined` if the server has no such thing. A refusal still rejects, as a right can be granted. */
export function unlessAbsent<Answer>(call: Promise<Answer>): Promise<Answer | undefined> {
  return call.catch((error: unknown) => {
    if (isPrescaleError(error) && error.code === 'not-found') return undefined;
    throw error;
  });
}
