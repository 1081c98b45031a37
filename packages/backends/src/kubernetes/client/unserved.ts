import { isPrescaleError, type PrescaleError } from '@prescale/core';

/** Whether a call is forbidden or not served, as opposed to failing for a moment. Asking again would not help. */
export function isUnserved(error: unknown): error is PrescaleError {
  if (!isPrescaleError(error)) return false;
  const { code, message } = error;
  // Credentials that are not accepted have the same code as a missing right, and fail every other call too.
  if (code === 'permission-denied') return message.startsWith('Not allowed');
  return code === 'not-found' || code === 'invalid-response' || /HTTP status (400|501)$/.test(message);
}

/** A list, or `undefined` if the server has no such resource. A refusal still rejects, as a right can be granted. */
export function unlessAbsent<Item>(list: Promise<Item[]>): Promise<Item[] | undefined> {
  return list.catch((error: unknown) => {
    if (isPrescaleError(error) && error.code === 'not-found') return undefined;
    throw error;
  });
}
