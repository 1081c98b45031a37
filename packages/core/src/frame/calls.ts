import type { CoreCode } from '../contracts/codes.js';
import type { Context, Notice } from '../contracts/context.js';
import { PrescaleError, toPrescaleError } from '../errors.js';
import { formatDuration } from '../time/duration.js';
import type { Frame, LoopRuntime } from './frame.js';

/** As much of a frame as a call needs. */
export type Moment = Pick<Frame, 'now' | 'runtime'>;

/** A group of calls to plugins, each with a time limit, that can be cancelled together. */
export interface Calls {
  /** Rejects with a `PrescaleError`, and in time, whatever `work` does. */
  run<T>(work: (context: Context) => T | Promise<T>, timeoutMs?: number): Promise<T>;
  /** Aborts the calls under way, and refuses any more. */
  cancel(): void;
  /** For a `catch`: what was cut short has not failed, so nothing is to be recorded or said of it. */
  throwIfCancelled(): void;
}

/** Node makes a controller's signal on first use, at more than the cost of a simulated call, so it is not read early. */
class CallContext implements Context {
  static readonly #SIGNAL = {
    enumerable: true,
    get(this: CallContext): AbortSignal {
      // A process that was frozen past its lease gets here before any timer could tell it.
      if (!this.#owns()) this.#controller.abort(disowned());
      return this.#controller.signal;
    },
  };
  declare readonly signal: AbortSignal;
  readonly #controller: AbortController;
  readonly #owns: () => boolean;
  readonly emit: Context['emit'];

  constructor(
    readonly now: number,
    { emit, owns }: LoopRuntime,
    controller: AbortController,
  ) {
    this.emit = emit;
    this.#controller = controller;
    this.#owns = owns;
    // An own property, so that it survives a plugin's `{ ...context }`.
    Object.defineProperty(this, 'signal', CallContext.#SIGNAL);
  }
}

export function createCalls({ now, runtime }: Moment): Calls {
  const pending = new Set<(error: PrescaleError) => void>();
  let cancelled = false;

  return {
    run: (work, timeoutMs = runtime.timeoutMs) =>
      new Promise((resolve, reject) => {
        if (cancelled) throw aborted();
        if (!runtime.owns()) throw disowned();
        const controller = new AbortController();
        const settle = (): void => {
          pending.delete(abort);
          cancelTimer();
        };
        const abort = (error: PrescaleError): void => {
          settle();
          reject(error);
          controller.abort(error);
        };
        const cancelTimer = runtime.clock.after(timeoutMs, () => abort(timedOut(timeoutMs)));
        pending.add(abort);
        const context = new CallContext(now, runtime, controller);
        const fail = (error: unknown): void => (settle(), reject(toPrescaleError(error)));
        try {
          Promise.resolve(work(context)).then((value) => (settle(), resolve(value)), fail);
        } catch (error) {
          fail(error);
        }
      }),
    cancel() {
      cancelled = true;
      for (const abort of pending) abort(aborted());
    },
    throwIfCancelled() {
      if (cancelled || !runtime.owns()) throw aborted();
    },
  };
}

export const aborted = (): PrescaleError => new PrescaleError('aborted', 'the tick was cancelled');

const disowned = (): PrescaleError => new PrescaleError('aborted', 'this copy no longer owns the workload');

export const timedOut = (ms: number): PrescaleError =>
  new PrescaleError('timeout', `no answer within ${formatDuration(ms)}`);

/** The notice for a failure. `data.error` holds the error's code. */
export function failure(code: CoreCode<'error'>, what: string, error: PrescaleError, data?: Notice['data']): Notice {
  return { level: 'error', code, message: `${what}: ${error.message}`, data: { ...data, error: error.code } };
}
