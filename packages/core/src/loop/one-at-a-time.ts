/**
 * Gives a function that wraps jobs so that no two runs overlap, of one job or of several. Callers of a job who have to
 * wait share its next run: each gets a result from after it asked, and no queue of stale runs builds up.
 */
export function oneAtATime(): <T>(job: () => Promise<T>) => () => Promise<T> {
  let last: Promise<unknown> | undefined;

  return <T>(job: () => Promise<T>) => {
    let waiting: Promise<T> | undefined;
    return () => {
      if (waiting) return waiting;
      const start = (): Promise<T> => {
        if (waiting === run) waiting = undefined;
        return job();
      };
      // Deferred, so that a job which calls back in finds itself running.
      const run: Promise<T> = (last ?? Promise.resolve()).then(start, start).finally(() => {
        if (last === run) last = undefined;
      });
      if (last) waiting = run;
      return (last = run);
    };
  };
}
