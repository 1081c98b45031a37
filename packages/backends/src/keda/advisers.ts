import type { Clock, Mode } from '@prescale/core';
import { resolveSizing } from '@prescale/core/internal';
import type { ControllerLoop } from '@prescale/core/controller';
import { type Advice, advise, type Answer, answer } from './advice.js';
import type { ServeKedaOptions } from './options.js';
import { isServed, type Served } from './trigger.js';

/** The answers of a controller's `keda` workloads, whichever those are after an update. */
export interface Advisers {
  /** `undefined` if there is no such workload. */
  ask(workload: string): Answer | undefined;
  /** Calls `listener` after each tick of a workload, until the function that it returns is called. */
  watch(workload: string, listener: () => void): () => void;
  stop(): void;
}

export function followController(controller: ServeKedaOptions['controller'], clock: Clock): Advisers {
  const latest = new WeakMap<ControllerLoop, { advice: Advice; mode: () => Mode }>();
  const listeners = new Map<() => void, string>();

  const subscription = controller.frames$.subscribe(({ loop, frame }) => {
    if (!isAdviser(loop)) return;
    const advice = advise(latest.get(loop)?.advice, frame, loop.backend.kedaTrigger, resolveSizing(loop.sizing!));
    // KEDA is no longer told the count, so it must not be expected to follow it.
    if (frame.runtime.mode() === 'shadow') void loop.backend.release();
    latest.set(loop, { advice, mode: frame.runtime.mode });
    for (const [listener, workload] of listeners) if (workload === loop.name) listener();
  });

  return {
    ask(workload) {
      const loop = controller.loops.find(({ name }) => name === workload);
      if (!loop || !isAdviser(loop)) return undefined;
      const last = latest.get(loop);
      return answer(last?.advice, last?.mode() ?? loop.mode, loop.backend.kedaTrigger, clock.now());
    },
    watch(workload, listener) {
      listeners.set(listener, workload);
      return () => void listeners.delete(listener);
    },
    stop: () => subscription.unsubscribe(),
  };
}

function isAdviser(loop: ControllerLoop): loop is ControllerLoop & { backend: Served } {
  return loop.kind === 'workload' && isServed(loop.backend);
}
