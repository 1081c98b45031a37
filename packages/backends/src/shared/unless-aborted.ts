import { setMaxListeners } from 'node:events';
import { type Context, SECOND_MS } from '@prescale/core';
import { noAnswer } from './failures.js';

// A cluster or a broker that hangs must leave the call enough time for the cloud.
const PATIENCE_MS = 10 * SECOND_MS;

/** For a read that a cloud backend can do without. */
export function withPatience(context: Context): Context {
  return { ...context, signal: AbortSignal.any([context.signal, AbortSignal.timeout(PATIENCE_MS)]) };
}

/** `work`, or once the signal is aborted, the error that `failure` gives: by default the signal's reason. */
export function unlessAborted<T>(
  work: Promise<T>,
  signal: AbortSignal,
  failure = (): Error => signal.reason as Error,
): Promise<T> {
  return new Promise((resolve, reject) => {
    // One call may have many requests waiting, and past ten listeners Node warns of a leak.
    setMaxListeners(Infinity, signal);
    const abort = (): void => reject(failure());
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Asks something that takes no signal and may hang, such as a library of credentials. `service` is for the error. */
export async function askUnlessAborted<T>(service: string, ask: () => Promise<T>, signal: AbortSignal): Promise<T> {
  const failure = () => noAnswer(service, undefined, signal);
  if (signal.aborted) throw failure();
  return unlessAborted(ask(), signal, failure);
}
