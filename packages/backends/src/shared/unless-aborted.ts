import { setMaxListeners } from 'node:events';
import { noAnswer } from './failures.js';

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
