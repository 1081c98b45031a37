/**
 * Wraps a job so that its runs never overlap. Callers who arrive during a run share the next one: each gets a result
 * from after it asked, and no queue of stale runs builds up.
 */
export function oneAtATime<T>(job: () => Promise<T>): () => Promise<T> {
  let running: Promise<T> | undefined;
  let next: Promise<T> | undefined;

  const start = (): Promise<T> => {
    next = undefined;
    // Deferred, so that a job which calls back in finds itself running.
    return (running = Promise.resolve()
      .then(job)
      .finally(() => (running = undefined)));
  };
  return () => next ?? (running ? (next = running.then(start, start)) : start());
}
