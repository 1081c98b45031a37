import { isPrescaleError, type PrescaleError } from '@prescale/core';

/** Whether a call is forbidden or not served, as opposed to failing for a moment. Asking again would not help. */
export function isUnserved(error: unknown): error is PrescaleError {
  if (!isPrescaleError(error)) return false;
  const { code, message } = error;
  // Credentials that are not accepted have the same code as a missing right, and fail every other call too.
  if (code === 'permission-denied') return message.startsWith('Not allowed');
  return code === 'not-found' || code === 'invalid-response' || /HTTP status (400|501)$/.test(message);
}
