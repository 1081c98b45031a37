import { concatMap, Observable } from 'rxjs';
import { type Calls, createCalls } from '../frame/calls.js';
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
