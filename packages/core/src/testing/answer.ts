import type { Context } from '../contracts/context.js';

/** Answers as a well-made plugin does: by a promise, and doing nothing once the call has been aborted. */
export function answer<Result>({ signal }: Context, work: () => Result): Promise<Result> {
  return new Promise((resolve) => {
    signal.throwIfAborted();
    resolve(work());
  });
}
