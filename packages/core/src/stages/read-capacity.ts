import type { Backend, Capacity } from '../contracts/backend.js';
import { type Mode, MODES, stricterMode } from '../contracts/mode.js';
import { PrescaleError, toPrescaleError } from '../errors.js';
import { type Calls, failure } from '../frame/calls.js';
import type { Frame } from '../frame/frame.js';
import { withinRateLimit } from '../frame/retry-wait.js';
import { weightsIn } from './learn-tiers.js';
import { withState } from './stage.js';

const MODE_KEY = 'prescale/target-mode';

/** The backend's capacity, or its failure, which has been reported. */
export async function readCapacity(backend: Backend, frame: Frame, calls: Calls): Promise<Capacity | PrescaleError> {
  try {
    backend.tiers?.weigh?.(weightsIn(frame));
    return usableCapacity(
      await withinRateLimit('backend', frame, () => calls.run((context) => backend.observe(context))),
    );
  } catch (thrown) {
    const error = toPrescaleError(thrown);
    frame.runtime.emit(failure('backend-failed', 'Could not read the capacity', error));
    return error;
  }
}

/** Adds the capacity or its failure to the frame, whose mode then heeds the target's. That stands while it is unread. */
export function withCapacity(input: Frame, capacity: Capacity | PrescaleError): Frame {
  const failed = capacity instanceof Error;
  const frame = failed ? { ...input, errors: [...input.errors, capacity] } : { ...input, capacity };
  const before = input.state[MODE_KEY] as Mode | undefined;
  const asked = failed ? before : capacity.mode;
  if (asked === undefined && before === undefined) return frame;

  const { runtime } = input;
  const mode = (): Mode => stricterMode(runtime.mode(), asked);
  if (asked !== before) {
    const message = `Mode is ${mode()}, as the target ${asked ? `asks for ${asked}` : 'no longer asks for one'}`;
    runtime.emit({ level: 'info', code: 'mode-changed', message, data: { mode: mode() } });
  }
  return withState({ ...frame, runtime: { ...runtime, mode } }, MODE_KEY, asked);
}

/** A backend's answer, if it is one. It throws `invalid-response` if not. */
export function usableCapacity(capacity: Capacity | undefined): Capacity {
  const { requested, desired, ready, starting, min = 0, max = 0, step = 1, reverted = 0 } = capacity ?? {};
  const { ordered, wanted } = capacity?.extra ?? { ordered: 0, wanted: 0 };
  const counts = { requested, desired, ready, starting, min, max, step, reverted, ordered, wanted };
  for (const name in counts) {
    const count = counts[name as keyof typeof counts];
    if (Number.isInteger(count) && count! >= (name === 'step' ? 1 : 0)) continue;
    throw new PrescaleError('invalid-response', `the backend gave ${count} for ${name}, which is not a count`);
  }
  const { asks, holdMs } = capacity!.autoscaler ?? { asks: 0, holdMs: 0 };
  if (!Number.isFinite(asks) || !Number.isFinite(holdMs))
    throw new PrescaleError('invalid-response', 'the backend gave an autoscaler whose asks or holdMs is not a number');
  if (capacity!.mode === undefined || MODES.includes(capacity!.mode)) return capacity!;
  throw new PrescaleError('invalid-response', `the backend gave a mode that is not one of ${MODES.join(', ')}`);
}
