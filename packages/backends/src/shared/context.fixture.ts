import { inspect } from 'node:util';
import type { Notice } from '@prescale/core';

/** A context for one call, which keeps the notices that it is given. */
export function contextAt(now = Date.now(), signal = new AbortController().signal) {
  const notices: Notice[] = [];
  return { now, signal, notices, emit: (notice: Notice) => void notices.push(notice) };
}

/** A context like a loop's, whose signal aborts only when it is read after `lapse`. */
export function lapsingContext() {
  const controller = new AbortController();
  let hasLapsed = false;
  return {
    ...contextAt(),
    lapse: () => void (hasLapsed = true),
    get signal() {
      if (hasLapsed) controller.abort();
      return controller.signal;
    },
  };
}

/** What `call` throws or rejects with. */
export async function failureOf(call: () => unknown) {
  try {
    await call();
  } catch (error) {
    return error;
  }
  throw new Error('The call was expected to fail');
}

/** All that a logger could get out of a value, causes and hidden fields included. */
export function everythingIn(value: unknown) {
  return inspect(value, { depth: null, showHidden: true, maxStringLength: null });
}
