import { concatMap, Observable } from 'rxjs';
import type { CoreCode } from '../contracts/codes.js';
import { toPrescaleError } from '../errors.js';
import { type Calls, createCalls, failure } from '../frame/calls.js';
import type { Frame, Stage } from '../frame/frame.js';

/** Makes a stage out of a step that calls plugins. Unsubscribing aborts those calls, and allows no more. */
export function effect(step: (frame: Frame, calls: Calls) => Promise<Frame>): Stage {
  return concatMap(
    (frame) =>
      new Observable<Frame>((subscriber) => {
        const calls = createCalls(frame);
        step(frame, calls).then(
          (next) => {
            subscriber.next(next);
            subscriber.complete();
          },
          (error) => subscriber.error(error),
        );
        return () => calls.cancel();
      }),
  );
}

/** Reports what a call threw, as a notice with this `code`, and adds it to the frame's `errors`. */
export function withFailure(frame: Frame, code: CoreCode<'error'>, what: string, thrown: unknown): Frame {
  const error = toPrescaleError(thrown);
  frame.runtime.emit(failure(code, what, error));
  return { ...frame, errors: [...frame.errors, error] };
}
