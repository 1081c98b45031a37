import { type Context, MINUTE_MS, SECOND_MS, systemClock, toPrescaleError } from '@prescale/core';
import type { Api } from '../client/api.js';
import { eventNameOf, showFault } from './fault-event.js';
import type { Fault } from './roster.js';

const TIMEOUT_MS = 30 * SECOND_MS;
const TRY_AGAIN_MS = 5 * MINUTE_MS;

/** Returns a function that takes all the faults there are now, and reports each once: as a notice, and as an Event. */
export function faultReporter(
  api: Api,
  { signal, emit }: Pick<Context, 'signal' | 'emit'>,
): (faults: readonly Fault[], mayWrite: boolean) => void {
  let known = new Map<string, { isShown: boolean }>();
  let queue = Promise.resolve();

  function show(fault: Fault, key: string): void {
    queue = queue.then(async () => {
      if (signal.aborted || !known.has(key)) return;
      try {
        await showFault(api, fault, { now: systemClock.now(), signal: AbortSignal.timeout(TIMEOUT_MS), emit });
      } catch (thrown) {
        const { code, message } = toPrescaleError(thrown);
        const words = `Could not show a refused annotation on its object: ${message}`;
        emit({ level: 'warning', code: 'event-not-recorded', message: words, data: { error: code } });
        setTimeout(show, TRY_AGAIN_MS, fault, key).unref();
      }
    });
  }

  return (faults, mayWriteAny) => {
    const before = known;
    known = new Map();
    for (const fault of faults) {
      const key = eventNameOf(fault);
      const mayWrite = mayWriteAny && fault.object.mode !== 'shadow';
      const { isShown = false } = before.get(key) ?? {};
      known.set(key, { isShown: isShown || mayWrite });
      const { kind, namespace, name } = fault.object;
      const source = `${kind} ${namespace}/${name}`;
      if (!before.has(key))
        emit({
          level: 'warning',
          code: 'annotation-refused',
          message: `${source}: ${fault.message}`,
          data: { source },
        });
      if (mayWrite && !isShown) show(fault, key);
    }
  };
}
