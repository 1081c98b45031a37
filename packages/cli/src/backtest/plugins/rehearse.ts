import { formatDuration, type Frame, MINUTE_MS, PrescaleError, type Stage, toPrescaleError } from '@prescale/core';
import { catchError, concatMap, defer, last, map, of, throwError, throwIfEmpty, timeout } from 'rxjs';
import { isoTime } from '../../text/format.js';

/** In real time. The loop's own limit never comes, as the clock of a backtest stands still during a step. */
const PATIENCE_MS = MINUTE_MS;

const shadow = (): 'shadow' => 'shadow';

/**
 * A stage for a backtest. It sees the mode `shadow`, so that it decides and acts on nothing. Live, a failure would hold
 * the count for a tick. Here it would spoil the verdict, so it is an error that names the stage and the step.
 */
export function rehearse(name: string, stage: Stage): Stage {
  return concatMap((frame) =>
    defer(() => stage(of({ ...frame, runtime: { ...frame.runtime, mode: shadow } }))).pipe(
      throwIfEmpty(() => new Error('it gave no frame. An operator that spans ticks cannot be a stage')),
      last(),
      timeout({ first: PATIENCE_MS, with: () => throwError(() => `no frame within ${formatDuration(PATIENCE_MS)}`) }),
      map((result: Partial<Frame> | undefined) => {
        if (!result?.plan) throw new Error('what it gave is not a frame');
        return { ...(result as Frame), runtime: frame.runtime };
      }),
      catchError((thrown) => {
        const { message } = toPrescaleError(thrown);
        throw new PrescaleError('unexpected', `the stage ${name} failed at ${isoTime(frame.now)}: ${message}`);
      }),
    ),
  );
}
