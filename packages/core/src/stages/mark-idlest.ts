import type { Backend } from '../contracts/backend.js';
import type { MetricSource } from '../contracts/source.js';
import { toPrescaleError } from '../errors.js';
import type { Frame, Stage } from '../frame/frame.js';
import { checkOptions } from '../options/check-options.js';
import { requireBackend } from '../options/require-methods.js';
import { effect } from './effect.js';
import { isOnPaper } from './shadow.js';
import { withState } from './stage.js';

/** Who knows the replicas' loads, and who can use them. */
export interface MarkIdlestOptions {
  /** A source with `readLoads`. */
  source: MetricSource;
  /** A backend with `markIdlest`. Give `actuate` the same one. */
  backend: Backend;
}

/** Holds the code of the failure that has been reported. */
const KEY = 'prescale/mark-idlest';

/**
 * Tells the backend which replicas are idlest when the count is about to fall. It goes just before `actuate`. A failure
 * is a warning, and the count falls all the same.
 */
export function markIdlest(options: MarkIdlestOptions): Stage {
  const properties = { source: {}, backend: {} };
  checkOptions({ type: 'object', additionalProperties: false, required: ['source'], properties }, options);
  const { source, backend } = options;
  requireBackend(backend);

  return effect(async (frame, calls) => {
    const leaving = leavingIn(frame);
    if (leaving <= 0) return frame;
    try {
      const loads = await calls.run((context) => source.readLoads?.(context));
      if (loads?.size && mayWrite(frame)) await calls.run((context) => backend.markIdlest?.(leaving, loads, context));
      return withState(frame, KEY, undefined);
    } catch (thrown) {
      calls.throwIfCancelled();
      const { code, message: cause } = toPrescaleError(thrown);
      const message = `The replicas that go may not be the idlest. ${cause}`;
      if (frame.state[KEY] !== code)
        frame.runtime.emit({ level: 'warning', code: 'idlest-unmarked', message, data: { error: code } });
      return withState(frame, KEY, code);
    }
  });
}

const mayWrite = (frame: Frame): boolean => frame.runtime.mode() === 'active' && !isOnPaper(frame);

/** How many that serve the decision lets go. Another autoscaler keeps what it asks for, whatever our floor. */
function leavingIn(frame: Frame): number {
  const { decision, capacity } = frame;
  if (!decision || !capacity || !mayWrite(frame)) return 0;
  const { tiers, unsettled, autoscaler } = capacity;
  // A move between tiers lets replicas go while the count stays.
  if (decision.desired >= decision.requested && !(tiers && unsettled)) return 0;
  const ready = tiers ? tiers.reduce((sum, tier) => sum + tier.ready * tier.serves, 0) : capacity.ready;
  return Math.floor(ready) - Math.max(decision.desired, Math.ceil(autoscaler?.asks ?? 0));
}
