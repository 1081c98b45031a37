import { defer, of } from 'rxjs';
import { type PrescaleError, toPrescaleError } from '../errors.js';
import { aborted, timedOut } from '../frame/calls.js';
import type { Frame, Stage } from '../frame/frame.js';

/** A frame on its way. `result` is the frame that came out, an error, or `undefined` if a stage dropped it. */
export interface PipelineRun {
  result: Promise<Frame | PrescaleError | undefined>;
  cancel(): void;
}

/** Sends one frame through the stages to completion. Ending early unsubscribes, which aborts the calls under way. */
export function runPipeline(frame: Frame, stages: readonly Stage[], timeoutMs: number): PipelineRun {
  let settle: (result: Frame | PrescaleError | undefined) => void;
  const result: PipelineRun['result'] = new Promise((resolve) => (settle = resolve));

  let last: Frame | undefined;
  const subscription = defer(() => stages.reduce((frames, next) => next(frames), of(frame))).subscribe({
    next: (output) => (last = output),
    error: (error) => settle(toPrescaleError(error)),
    complete: () => settle(last),
  });
  const end = (error: PrescaleError): void => {
    settle(error);
    subscription.unsubscribe();
  };
  subscription.add(frame.runtime.clock.after(timeoutMs, () => end(timedOut(timeoutMs))));
  return { result, cancel: () => end(aborted()) };
}
