import { setMaxListeners } from 'node:events';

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
