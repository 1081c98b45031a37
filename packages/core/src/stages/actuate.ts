import type { Backend } from '../contracts/backend.js';
import { toPrescaleError } from '../errors.js';
import { type Calls, failure } from '../frame/calls.js';
import { explain, type Outcome } from '../frame/decision.js';
import type { Frame, Stage } from '../frame/frame.js';
import { requireMethods } from '../options/require-methods.js';
import { effect } from './effect.js';

/** Where to write. */
export interface ActuateOptions {
  backend: Backend;
}

/**
 * Carries out the decision as the mode allows, and adds the `outcome` to the frame. A failed write is reported and
 * not repeated: the next tick reads the backend again and decides afresh.
 */
export function actuate({ backend }: ActuateOptions): Stage {
  requireMethods(['backend'], backend, 'a backend', ['observe', 'scaleTo']);

  return effect(async (frame, calls) => {
    try {
      return { ...frame, outcome: await carryOut(backend, frame, calls) };
    } catch (thrown) {
      const error = toPrescaleError(thrown);
      frame.runtime.emit(failure('write-failed', 'Could not write to the backend', error));
      return { ...frame, errors: [...frame.errors, error], outcome: { status: 'failed', error } };
    }
  });
}

async function carryOut(backend: Backend, { decision, runtime }: Frame, calls: Calls): Promise<Outcome> {
  // Read here, with no wait before the write, so that a switch during the tick is obeyed.
  const mode = runtime.mode();
  if (mode === 'off') {
    await calls.run((context) => backend.release?.(context));
    return { status: 'released' };
  }
  if (!decision) return { status: 'held' };
  if (mode !== 'active') return { status: 'shadow' };
  const { desired, requested, wanted, reason, limit } = decision;
  if (desired === requested) return { status: 'unchanged' };

  const { accepted } = await calls.run((context) => backend.scaleTo(desired, context));
  if (accepted !== requested) {
    const message = explain(decision) + (accepted === desired ? '' : `; the backend went to ${accepted} for now`);
    runtime.emit({ level: 'info', code: 'scaled', message, data: { requested, accepted, wanted, reason, limit } });
  }
  return { status: 'scaled', accepted };
}
