import type { Backend, Capacity } from '../contracts/backend.js';
import { PrescaleError, toPrescaleError } from '../errors.js';
import { type Calls, failure } from '../frame/calls.js';
import { explain, type Outcome } from '../frame/decision.js';
import type { Frame, Stage } from '../frame/frame.js';
import { wired } from '../frame/wiring.js';
import { isWaiting, type RetryWait, waitAfter } from '../frame/retry-wait.js';
import { requireBackend } from '../options/require-methods.js';
import { checkOptions } from '../options/check-options.js';
import { effect } from './effect.js';
import { isOnPaper } from './shadow.js';
import { withState } from './stage.js';

/** Where to write. */
export interface ActuateOptions {
  /** What is scaled. Give `observe` the same one. */
  backend: Backend;
}

interface ActuateState {
  pause?: RetryWait;
  /** The reason of the shortfall that has been reported. */
  shortfall?: string;
}

const KEY = 'prescale/actuate';

/**
 * Carries out the decision as the mode allows, and adds the `outcome` to the frame. A failed write is reported and
 * not repeated: a later tick reads the backend again and decides afresh, backing off if it fails again.
 *
 * After `rate-limited` it waits from 30 seconds, doubling to 5 minutes, and reads do too. After `stockout` or `quota`,
 * increases wait from 2 minutes to 15. After any other failure, writes wait from a quarter of an interval to 2 minutes.
 * Jitter takes up to a quarter off. An error's `retryAfterMs` replaces the wait, up to an hour.
 */
export function actuate(options: ActuateOptions): Stage {
  checkOptions({ type: 'object', additionalProperties: false, properties: { backend: {} } }, options);
  const { backend } = options;
  requireBackend(backend);

  const operator = effect(async (frame, calls) => {
    const state = (frame.state[KEY] ?? {}) as ActuateState;
    const shortfall = frame.capacity ? reportShortfall(frame.capacity, state.shortfall, frame) : state.shortfall;
    let { pause } = state;
    let result: Frame;
    try {
      result = { ...frame, outcome: await carryOut(backend, frame, pause, calls) };
      const { status } = result.outcome!;
      if (status === 'scaled' || (status === 'unchanged' && !isWaiting(pause, frame.now, true))) pause = undefined;
    } catch (thrown) {
      const error = toPrescaleError(thrown);
      frame.runtime.emit(failure('write-failed', 'Could not write to the backend', error));
      pause = error.code === 'aborted' ? pause : waitAfter(error, pause, frame);
      result = { ...frame, errors: [...frame.errors, error], outcome: { status: 'failed', error } };
    }
    return pause === state.pause && shortfall === state.shortfall
      ? result
      : withState(result, KEY, { pause, shortfall });
  });
  return wired({ name: 'actuate' }, operator);
}

function reportShortfall({ shortfall, requested }: Capacity, reported: string | undefined, { runtime }: Frame) {
  if (shortfall && shortfall.reason !== reported) {
    const { count, reason } = shortfall;
    const message = `${count} of ${requested} are not coming (${reason}): ${shortfall.message}`;
    runtime.emit({ level: 'warning', code: 'shortfall', message, data: { count, requested, reason } });
  }
  return shortfall?.reason;
}

async function carryOut(backend: Backend, frame: Frame, pause: RetryWait | undefined, calls: Calls): Promise<Outcome> {
  const { decision, runtime, capacity, now } = frame;
  // Read here, with no wait before the write, so that a switch during the tick is obeyed.
  const mode = runtime.mode();
  if (mode === 'off') {
    await calls.run((context) => backend.release?.(context));
    return { status: 'released' };
  }
  if (!decision) return { status: 'held' };
  if (mode !== 'active') return { status: mode };
  if (isOnPaper(frame)) return { status: 'shadow' };
  const { desired, requested, wanted, reason, limit, mostOnOrder } = decision;
  const isOver = desired + (capacity?.extra?.ordered ?? 0) > (mostOnOrder ?? Infinity);
  if (desired === requested && !capacity?.unsettled && !isOver) return { status: 'unchanged' };
  // What is stuck has to be withdrawn however long increases are held back.
  const isIncrease = desired > requested && !capacity?.unsettled;
  if (isWaiting(pause, now, isIncrease)) return { status: 'waiting', after: pause.code };

  const leadMs = Math.max(decision.leadMs, frame.reachMs ?? 0, frame.measuredLeadMs ?? 0);
  const accepted = acceptedIn(
    await calls.run((context) => backend.scaleTo(desired, Object.assign(context, { leadMs, mostOnOrder }))),
  );
  if (accepted !== requested) {
    const message = explain(decision) + (accepted === desired ? '' : `; the backend went to ${accepted} for now`);
    runtime.emit({ level: 'info', code: 'scaled', message, data: { requested, accepted, wanted, reason, limit } });
  }
  return { status: 'scaled', accepted };
}

function acceptedIn(answer: { accepted: number } | undefined): number {
  if (answer && Number.isInteger(answer.accepted) && answer.accepted >= 0) return answer.accepted;
  throw new PrescaleError('invalid-response', 'scaleTo must resolve to { accepted }, the count that the backend took');
}
